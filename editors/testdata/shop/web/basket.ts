export function basketTotal(prices: number[]): number {
  return prices.reduce((sum, price) => sum + price, 0);
}

export class Letter {
  postage(grams: number): number {
    return grams;
  }
}

export class Crate {
  postage(kilos: number): number {
    return 10 * kilos;
  }
}
