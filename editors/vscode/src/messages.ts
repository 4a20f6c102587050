import { setting } from "./settings";

const MESSAGES = {
  missing: [
    "Nimfasele needs its language server. Install it now? This needs Python 3.11 or later, and downloads its libraries.",
    "نیم‌فاصله به کارساز خود نیاز دارد. اکنون نصب شود؟ این کار پایتون ۳٫۱۱ یا تازه‌تر می‌خواهد و کتابخانه‌هایش را بارگیری می‌کند.",
  ],
  install: ["Install", "نصب"],
  installing: ["Installing the Nimfasele server", "نصب کارساز نیم‌فاصله"],
  installFailed: ["The Nimfasele server could not be installed:", "کارساز نیم‌فاصله نصب نشد:"],
  noPython: ["Python 3.11 or later is not on PATH.", "پایتون ۳٫۱۱ یا تازه‌تر در PATH نیست."],
  badPath: ["nimfasele.serverPath names no executable:", "nimfasele.serverPath به برنامه‌ای اشاره نمی‌کند:"],
  status: ["Nimfasele: click to fix all. Doubtful findings:", "نیم‌فاصله: برای اصلاح همه کلیک کنید. یافته‌های نامطمئن:"],
  stopped: ["Nimfasele is not running. Click to start it.", "نیم‌فاصله در حال اجرا نیست. برای آغاز کلیک کنید."],
};

export function say(key: keyof typeof MESSAGES): string {
  return MESSAGES[key][setting("language") === "fa" ? 1 : 0];
}
