import { setting } from "./settings";

const MESSAGES = {
  missing: [
    "Nimfasele needs its language server. Install it now? This needs Python 3.11 or later, and downloads its libraries.",
    "نیم‌فاصله به کارساز خود نیاز دارد. اکنون نصب شود؟ این کار پایتون ۳٫۱۱ یا تازه‌تر می‌خواهد و کتابخانه‌هایش را بارگیری می‌کند.",
  ],
  install: ["Install", "نصب"],
  installing: ["Installing the Nimfasele server", "نصب کارساز نیم‌فاصله"],
  installFailed: ["The Nimfasele server could not be installed: {}", "کارساز نیم‌فاصله نصب نشد: {}"],
  noPython: ["Python 3.11 or later is not on PATH.", "پایتون ۳٫۱۱ یا تازه‌تر در PATH نیست."],
  badPath: [
    "nimfasele.serverPath names no executable: {}",
    "تنظیم nimfasele.serverPath به برنامه‌ای اشاره نمی‌کند: {}",
  ],
  status: [
    "Nimfasele: click to fix all. Doubtful findings: {}",
    "نیم‌فاصله: برای اصلاح همه کلیک کنید. یافته‌های نامطمئن: {}",
  ],
  stopped: ["Nimfasele is not running. Click to start it.", "نیم‌فاصله در حال اجرا نیست. برای آغاز کلیک کنید."],
  late: [
    "The Nimfasele server did not answer in time, so nothing was fixed.",
    "کارساز نیم‌فاصله به‌موقع پاسخ نداد و چیزی اصلاح نشد.",
  ],
  restart: ["Restart the Server", "راه‌اندازی دوبارهٔ کارساز"],
  unread: ["Nimfasele has read no Persian here.", "نیم‌فاصله در اینجا متن فارسی نخوانده است."],
  waiting: ["The Nimfasele server is not running yet.", "کارساز نیم‌فاصله هنوز در حال اجرا نیست."],
  readOnly: ["VS Code does not let this file be changed.", "ویرایشگر اجازهٔ تغییر این پرونده را نمی‌دهد."],
  nothingToFix: ["Nimfasele has nothing to fix here.", "نیم‌فاصله در اینجا چیزی برای اصلاح ندارد."],
};

/** VS Code lays text out from the left, so a Persian message and its detail each go in a direction isolate. */
export function say(key: keyof typeof MESSAGES, detail: string | number = ""): string {
  const language = setting<string>("language");
  const text = typeof detail === "number" ? detail.toLocaleString(language) : withoutLinks(detail);
  const message = MESSAGES[key][language === "fa" ? 1 : 0].replace("{}", () => `\u2068${text}\u2069`);
  return language === "fa" ? `\u2067${message}\u2069` : message;
}

/** Notifications turn [text](command:…) into a link. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}
