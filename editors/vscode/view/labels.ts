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
  keys: ["Enter fixes · N next · P previous · Esc closes", "اصلاح: Enter · بعدی: N · قبلی: P · بستن: Esc"],
};

export type Label = keyof typeof LABELS;

export function label(key: Label, ...numbers: number[]): string {
  return LABELS[key][document.documentElement.lang === "fa" ? 1 : 0].replaceAll("{}", () => numeral(numbers.shift()!));
}

export function numeral(number: number): string {
  return number.toLocaleString(document.documentElement.lang);
}
