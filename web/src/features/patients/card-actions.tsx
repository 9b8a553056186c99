import { Button, Menu } from '@mantine/core';
import { IconChevronDown, IconPencil, IconPlus } from '@tabler/icons-react';
import { useRef, useState } from 'react';
import { Link } from 'react-router';

import type { PatientCard } from '@/shared/api/types';
import { isOpen } from '@/shared/orders/progress';
import { orderForPath, paths } from '@/shared/paths';
import { useCan } from '@/shared/session/user';

import { AnalyseDialog, EraseDialog, ExportDialog } from './decision-dialogs';
import { EditDialog } from './edit-dialog';
import type { Outcome } from './outcome';
import { useTexts } from './texts';

const DIALOGS = { edit: EditDialog, analyse: AnalyseDialog, export: ExportDialog, erase: EraseDialog };

type Action = keyof typeof DIALOGS;

export function CardActions({ patient, onOutcome }: { patient: PatientCard; onOutcome: (outcome?: Outcome) => void }) {
  const t = useTexts();
  const can = useCan();
  const menuButton = useRef<HTMLButtonElement>(null);
  const [action, setAction] = useState<Action>();
  const ActionDialog = action && DIALOGS[action];

  const orderForm = can('NEW_TEST_FORM') ? paths.orderForm : can('NEW_TEST_FORM_PHYS') && paths.physicianOrderForm;
  const inMenu: Action[] = [];
  if (patient.orders.some((order) => isOpen(order) && order.actions.includes('analyse'))) inMenu.push('analyse');
  if (can('ADMINISTRATION')) inMenu.push('export', 'erase');

  function begin(next: Action) {
    // A dialog hands the focus back to where it was, and the menu's items are gone by then.
    if (next !== 'edit') menuButton.current?.focus();
    onOutcome(undefined);
    setAction(next);
  }

  return (
    <>
      {inMenu.length > 0 && (
        <Menu position="bottom-end" withInitialFocusPlaceholder={false} returnFocus={!action}>
          <Menu.Target>
            <Button ref={menuButton} variant="default" rightSection={<IconChevronDown size={14} />}>
              {t('actions')}
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            {inMenu.map((name) => (
              <Menu.Item key={name} c={name === 'erase' ? 'red' : undefined} onClick={() => begin(name)}>
                {t(name)}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      )}
      {can('PATIENT_LIST') && (
        <Button variant="default" leftSection={<IconPencil size={16} />} onClick={() => begin('edit')}>
          {t('edit')}
        </Button>
      )}
      {orderForm && (
        <Button component={Link} to={orderForPath(orderForm, patient.patientId)} leftSection={<IconPlus size={16} />}>
          {t('orderAnother')}
        </Button>
      )}
      {ActionDialog && <ActionDialog patient={patient} onDone={onOutcome} onClose={() => setAction(undefined)} />}
    </>
  );
}
