export function Logo({ size = 32 }: { size?: number }) {
  return <img src="/logo.svg" alt="APS" width={size} height={size} />;
}
