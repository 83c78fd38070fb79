export const PLANS = ["unlimited", "free", "growth", "pro", "business"] as const;
export type Plan = (typeof PLANS)[number];

export const PLAN_TOOLS: Record<Plan, { global: number; screen: number }> = {
  unlimited: { global: Number.POSITIVE_INFINITY, screen: Number.POSITIVE_INFINITY },
  free: { global: 0, screen: 0 },
  growth: { global: 6, screen: 50 },
  pro: { global: 8, screen: 150 },
  business: { global: 11, screen: 500 },
};
