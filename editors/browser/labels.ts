import type { Language } from "./messages";

const LABELS = {
  product: ["Nimfasele", "نیم‌فاصله"],
  blank: ["New text", "متن تازه"],
  placeholder: [
    "Type or paste Persian here, or drop a text or Word file.",
    "اینجا بنویسید، متنی بچسبانید، یا پروندهٔ متنی یا Word را رها کنید.",
  ],
  otherLanguage: ["فارسی", "English"],
  save: ["Save", "ذخیره"],
  saveRevisions: ["Save as revisions", "ذخیره با ردگیری تغییرها"],
  download: ["Download", "بارگیری"],
  downloadRevisions: ["Download with revisions", "بارگیری با ردگیری تغییرها"],
  copy: ["Copy", "کپی"],
  open: ["Open a file…", "بازکردن پرونده…"],
  clear: ["New", "متن تازه"],
  settings: ["Settings", "تنظیمات"],
  strict: ["Follow the Academy strictly", "پیروی دقیق از دستور خط فرهنگستان"],
  fixOnType: ["Correct as I type", "اصلاح هنگام نوشتن"],
  showPhrases: ["Highlight noun phrases", "رنگ‌کردن گروه‌های اسمی"],
  close: ["Close", "بستن"],
  unsaved: ["Not saved", "ذخیره نشده"],
  saved: ["Saved", "ذخیره شد"],
  copied: ["Copied", "کپی شد"],
  downloaded: ["Downloaded", "بارگیری شد"],
  connecting: ["Starting…", "در حال راه‌اندازی…"],
  review: [
    "A Word file opens for review, so you cannot type here. Press N for the next finding, and Enter to fix it.",
    "پروندهٔ Word برای بازبینی باز می‌شود و اینجا نمی‌توان نوشت. کلید N به یافتهٔ بعدی می‌رود و Enter آن را اصلاح می‌کند.",
  ],
  restored: ["Your unsaved text from last time is back.", "متن ذخیره‌نشدهٔ بار پیش برگردانده شد."],
  discard: ["Discard my changes", "دورریختن تغییرهای من"],
  confirmDiscard: ["Your unsaved changes will be lost. Go on?", "تغییرهای ذخیره‌نشده از دست می‌رود. ادامه می‌دهید؟"],
  leftover: [
    "Some of your text was never saved, and the file has changed since.",
    "بخشی از نوشتهٔ شما ذخیره نشده بود و پرونده از آن پس تغییر کرده است.",
  ],
  downloadMine: ["Download my version", "بارگیری نسخهٔ من"],
  saveUtf8: ["Use UTF-8", "با UTF-8 ذخیره کن"],
  lost: [
    "The connection to Nimfasele is lost, so nothing is checked or saved. Run the same command again and your text comes back. To be sure, copy it first.",
    "ارتباط با نیم‌فاصله قطع شده است و چیزی بررسی یا ذخیره نمی‌شود. همان فرمان را دوباره اجرا کنید تا متن برگردد. برای اطمینان، نخست آن را کپی کنید.",
  ],
  noRoom: [
    "The browser has no room to keep this text. Copy or download it before you close the tab.",
    "مرورگر برای نگه‌داشتن این متن جا ندارد. پیش از بستن زبانه آن را کپی یا بارگیری کنید.",
  ],
  taken: ["This text is now open in another tab.", "این متن اکنون در زبانهٔ دیگری باز است."],
  useHere: ["Use it here", "همین‌جا باز کن"],
  cannotOpen: ["Cannot open {}: {}.", "{} باز نشد: {}."],
  tryAgain: ["Try again", "تلاش دوباره"],
  reading: ["{}: {}.", "{}: {}."],
  saving: ["{} was not saved: {}.", "{} ذخیره نشد: {}."],
  drafting: ["No draft of {} can be kept, so save soon: {}.", "پیش‌نویس {} نگه داشته نمی‌شود؛ زودتر ذخیره کنید: {}."],
  noDrop: [
    "This page edits one file. For a page that takes a dropped one, run the command with no file.",
    "این صفحه ویژهٔ یک پرونده است. برای رهاکردن پرونده روی صفحه، فرمان را بی نام پرونده اجرا کنید.",
  ],
  noClipboard: [
    "The browser would not copy. Select the text and press Ctrl+C.",
    "مرورگر اجازهٔ کپی نداد. متن را انتخاب کنید و Ctrl+C را بزنید.",
  ],
};

export type Label = keyof typeof LABELS;

export const browserLanguage: Language = /^(fa|prs)\b/.test(navigator.language) ? "fa" : "en";
export let language = browserLanguage;

export function speak(chosen: Language | ""): void {
  language = chosen || browserLanguage;
  Object.assign(document.documentElement, { lang: language, dir: language === "fa" ? "rtl" : "ltr" });
}

export function label(key: Label, ...parts: string[]): string {
  return LABELS[key][language === "fa" ? 1 : 0].replaceAll("{}", () => parts.shift()!);
}

/** Keeps a name in one piece in a sentence of the other direction. */
export function isolated(name: string): string {
  return `\u2068${name}\u2069`;
}
