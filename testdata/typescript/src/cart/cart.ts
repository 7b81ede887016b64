import type { Money } from "@/money";
import { applyCoupon, type Coupon } from "./coupons.js";

export interface Line {
  sku: string;
  quantity: number;
  cents: number;
}

export class Cart {
  readonly lines: Line[] = [];

  put(line: Line): void {
    const existing = this.lines.find(({ sku }) => sku === line.sku);
    if (existing) existing.quantity += line.quantity;
    else this.lines.push(line);
  }

  total(offer?: Coupon): Money {
    const cents = this.lines.reduce((sum, line) => sum + line.cents * line.quantity, 0);
    return { cents: offer ? applyCoupon(cents, offer) : cents, currency: "USD" };
  }
}
