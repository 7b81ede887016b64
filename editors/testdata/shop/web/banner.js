export const banner = (t) => t("banner.closed");
