/** The app's addresses. Features link to each other through these, never by import. */
export const paths = {
  testList: '/testlist',
  orderForm: '/register_fill',
  physicianOrderForm: '/register_fill_physician',
  order: '/order/:orderId',
  loadVcf: '/loadVcf',
  loadBatchVcf: '/loadBatchVcf',
  calculator: '/prsCalculator',
} as const;

export const orderPath = (orderId: string) => `/order/${encodeURIComponent(orderId)}`;

export const loadVcfPath = (orderId: string) => `${paths.loadVcf}?${new URLSearchParams({ orderId })}`;
