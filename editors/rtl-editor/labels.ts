const LABELS = {
  previous: ["Previous", "قبلی"],
  next: ["Next", "بعدی"],
  fix: ["Fix", "اصلاح"],
  fixAll: ["Fix all", "اصلاح همه"],
  cleanUp: ["Clean up", "پاک‌سازی"],
  halfSpaces: ["Half-spaces", "نیم‌فاصله‌ها"],
  findings: ["Findings: {}", "یافته‌ها: {}"],
  none: ["No findings", "یافته‌ای نیست"],
  spellings: ["Spelled both ways", "املاهای دوگانه"],
  place: ["{} of {}", "{} از {}"],
  close: ["Close", "بستن"],
  text: ["Text", "متن"],
  takenBack: ["Taken back.", "برگردانده شد."],
  nothingToFix: ["There is nothing to fix.", "چیزی برای اصلاح نیست."],
  late: ["The server did not answer in time.", "کارساز به‌موقع پاسخ نداد."],
};

/** What CodeMirror's search panel says. */
const SEARCH_IN_PERSIAN = {
  Find: "یافتن",
  Replace: "جایگزین",
  next: "بعدی",
  previous: "قبلی",
  "match case": "بزرگی و کوچکی حرف",
  regexp: "عبارت باقاعده",
  "by word": "واژهٔ کامل",
  replace: "جایگزینی",
  "replace all": "جایگزینی همه",
  close: "بستن",
  "current match": "مورد کنونی",
  "on line": "در سطر",
  "replaced match on line $": "مورد سطر $ جایگزین شد",
  "replaced $ matches": "$ مورد جایگزین شد",
};

export type Label = keyof typeof LABELS;

let language = "en";

export function speak(chosen: string): void {
  language = chosen;
}

export function label(key: Label, ...numbers: number[]): string {
  return LABELS[key][language === "fa" ? 1 : 0].replaceAll("{}", () => numeral(numbers.shift()!));
}

export function numeral(number: number): string {
  return number.toLocaleString(language);
}

export function searchPhrases(): Record<string, string> {
  return language === "fa" ? SEARCH_IN_PERSIAN : {};
}
