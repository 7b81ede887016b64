export type Coupon = { kind: "percent"; rate: number } | { kind: "fixed"; cents: number };

/** Returns what is left to pay after the coupon's discount. */
export function applyCoupon(cents: number, coupon: Coupon): number {
  const discount = coupon.kind === "percent" ? Math.round(cents * coupon.rate) : coupon.cents;
  return cents - discount;
}
