import { defineTexts } from '@/shared/i18n/define-texts';

export const useTexts = defineTexts('notifications', {
  title: ['Notifications', 'Notifiche'],
  withUnread: ['Notifications, {{unread}} unread', 'Notifiche, {{unread}} da leggere'],
  unknown: ['Notifications could not be loaded', 'Impossibile caricare le notifiche'],
  new: ['New', 'Nuova'],
  readAll: ['Mark all as read', 'Segna tutte come lette'],
  cutShort: [
    'These are the latest {{most}}. There may be more: see the Test List.',
    'Queste sono le ultime {{most}}. Potrebbero essercene altre: consulta l’elenco dei test.',
  ],
  'empty.title': ['Nothing to tell', 'Nessuna novità'],
  'empty.hint': [
    'What needs your attention on an order shows here for 30 days.',
    'Ciò che richiede la tua attenzione su un ordine compare qui per 30 giorni.',
  ],
});
