/** The app's addresses. Features link to each other through these, never by import. */
export const paths = {
  testList: '/testlist',
  orderForm: '/register_fill',
  physicianOrderForm: '/register_fill_physician',
  order: '/order/:orderId',
  loadVcf: '/loadVcf',
  loadBatchVcf: '/loadBatchVcf',
  calculator: '/prsCalculator',
  importOrders: '/register_csv',
  importFarnetti: '/register_csv_sf',
  importAtc: '/register_csv_atc',
  importPce: '/register_csv_pce',
  importTyrerCuzick: '/register_csv_tyrer_cuzick',
  importCanRisk: '/register_csv_canrisk',
  patientList: '/patientList',
  farnettiPatientList: '/sfpatientlist',
  patientCard: '/patientcard',
  tracking: '/tracking',
  inbox: '/inbox',
  signOutQueue: '/signout',
  patientReport: '/report',
  statistics: '/resultStatistics',
  auditTrail: '/audit',
  administration: '/admin',
} as const;

export const orderPath = (orderId: string) => `/order/${encodeURIComponent(orderId)}`;

export const loadVcfPath = (orderId: string) => `${paths.loadVcf}?${new URLSearchParams({ orderId })}`;

/** One of the two order forms, with this patient chosen. */
export const orderForPath = (form: string, patientId: string) => `${form}?${new URLSearchParams({ patientId })}`;

export const patientCardPath = (patientId: string) => `${paths.patientCard}?${new URLSearchParams({ patientId })}`;
