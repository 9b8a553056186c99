/** The one table behind routes, menu, breadcrumb and root redirect. A new screen is a new row. */

import { type Icon, IconFilePlus, IconFiles, IconFileUpload, IconHeartbeat, IconList } from '@tabler/icons-react';
import type { ComponentType } from 'react';

import type { Permission } from '@/shared/api/types';
import { paths } from '@/shared/paths';

import { lazyScreen } from './load-chunk';
import type { MenuLabel, RouteLabel } from './texts';

export interface Route {
  path: string;
  label: RouteLabel;
  screen: ComponentType;
  /** The route that comes before this one in the breadcrumb. */
  parent?: string;
  /** Of the rows that share a menu label, a user sees the first that they have the permission for. */
  menu?: { label: MenuLabel; icon: Icon; permission: Permission };
}

const ordering = () => import('@/features/ordering/order-form-screen');
const uploads = () => import('@/features/uploads/upload-screens');

export const routes: Route[] = [
  {
    path: paths.testList,
    label: 'route.testList',
    screen: lazyScreen(() => import('@/features/test-list/test-list-screen'), 'TestListScreen'),
    menu: { label: 'menu.testList', icon: IconList, permission: 'TEST_LIST' },
  },
  {
    path: paths.order,
    label: 'route.order',
    screen: lazyScreen(() => import('@/features/order/order-screen'), 'OrderScreen'),
    parent: paths.testList,
  },
  {
    path: paths.orderForm,
    label: 'route.orderForm',
    screen: lazyScreen(ordering, 'LabOrderFormScreen'),
    menu: { label: 'menu.orderForm', icon: IconFilePlus, permission: 'NEW_TEST_FORM' },
  },
  {
    path: paths.physicianOrderForm,
    label: 'route.orderForm',
    screen: lazyScreen(ordering, 'PhysicianOrderFormScreen'),
    menu: { label: 'menu.orderForm', icon: IconFilePlus, permission: 'NEW_TEST_FORM_PHYS' },
  },
  {
    path: paths.loadVcf,
    label: 'route.uploads',
    screen: lazyScreen(uploads, 'VcfUploadScreen'),
    menu: { label: 'menu.loadVcf', icon: IconFileUpload, permission: 'GENETIC_VCF' },
  },
  {
    path: paths.loadBatchVcf,
    label: 'route.uploads',
    screen: lazyScreen(uploads, 'BatchVcfUploadScreen'),
    menu: { label: 'menu.loadBatchVcf', icon: IconFiles, permission: 'GENETIC_VCF' },
  },
  {
    path: paths.calculator,
    label: 'route.calculator',
    screen: lazyScreen(() => import('@/features/calculator/calculator-screen'), 'CalculatorScreen'),
    menu: { label: 'menu.calculator', icon: IconHeartbeat, permission: 'PRS_CALCULATOR' },
  },
];
