export interface Money {
  cents: number;
  currency: string;
}

export function formatPrice({ cents, currency }: Money, locale = "en-US"): string {
  return new Intl.NumberFormat(locale, { style: "currency", currency }).format(cents / 100);
}
