import { defineTexts } from '@/shared/i18n/define-texts';

const texts = {
  'route.testList': ['Test List', 'Elenco dei test'],
  'route.order': ['Order', 'Ordine'],
  'route.orderForm': ['Order New Test', 'Ordina un nuovo test'],
  'route.uploads': ['Genetic file uploads', 'Caricamento di file genetici'],
  'route.calculator': ['PRS+PCE Calculator', 'Calcolatore PRS+PCE'],

  'menu.testList': ['Test list', 'Elenco dei test'],
  'menu.orderForm': ['Order new test', 'Ordina un nuovo test'],
  'menu.loadVcf': ['Upload VCF', 'Carica VCF'],
  'menu.loadBatchVcf': ['Upload batch VCF', 'Carica lotto di VCF'],
  'menu.calculator': ['PRS calculator', 'Calcolatore PRS'],

  changePassword: ['Change Password', 'Cambia password'],
  logOut: ['Log out', 'Esci'],
  mainMenu: ['Main menu', 'Menu principale'],
  toggleMenu: ['Toggle menu', 'Apri o chiudi il menu'],
  breadcrumb: ['Breadcrumb', 'Percorso'],
  skip: ['Skip to content', 'Vai al contenuto'],
  notifications: ['Notifications', 'Notifiche'],
  'notifications.sample': ['Sample message', 'Messaggio di esempio'],
  'notifications.text': [
    'News from the laboratory appears here. The status of each order is in the Test List.',
    'Qui compaiono le notizie del laboratorio. Lo stato di ogni ordine è nell’elenco dei test.',
  ],
  synthetic: [
    'Synthetic demo data: no real patients, not for clinical use',
    'Dati sintetici dimostrativi: nessun paziente reale, non per uso clinico',
  ],
  'notFound.title': ['There is no such page', 'Questa pagina non esiste'],
  'notFound.hint': ['Check the address, or choose from the menu.', 'Controlla l’indirizzo o scegli una voce dal menu.'],
  'broken.title': ['This screen could not be shown', 'Impossibile mostrare questa schermata'],
  'broken.chunk': [
    'Chunk load error: a part of the app did not arrive. Check your connection, then reload the page.',
    'Errore di caricamento: una parte dell’applicazione non è arrivata. Controlla la connessione e ricarica la pagina.',
  ],
  reload: ['Reload the page', 'Ricarica la pagina'],
} as const;

export type RouteLabel = Extract<keyof typeof texts, `route.${string}`>;
export type MenuLabel = Extract<keyof typeof texts, `menu.${string}`>;

export const useTexts = defineTexts('app', texts);
