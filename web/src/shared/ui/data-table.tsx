import { Table } from '@mantine/core';
import type { ReactNode } from 'react';

export interface Column<Row> {
  heading: string;
  cell: (row: Row) => ReactNode;
  width?: number | string;
  numeric?: boolean;
  nowrap?: boolean;
}

interface Props<Row> {
  label: string;
  /** `false` leaves a column out, so that a list can depend on the user. */
  columns: (Column<Row> | false)[];
  rows: Row[];
  rowKey: (row: Row) => string;
  minWidth?: number;
}

export function DataTable<Row>({ label, columns, rows, rowKey, minWidth = 480 }: Props<Row>) {
  const shown = columns.filter((column) => column !== false);
  return (
    <Table.ScrollContainer minWidth={minWidth} type="native">
      <Table aria-label={label} highlightOnHover verticalSpacing={7} horizontalSpacing="sm">
        <Table.Thead>
          <Table.Tr>
            {shown.map(({ heading, width, numeric }) => (
              <Table.Th key={heading} scope="col" w={width} ta={numeric ? 'right' : undefined} fz="xs" c="dimmed">
                {heading}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row) => (
            <Table.Tr key={rowKey(row)}>
              {shown.map(({ heading, cell, numeric, nowrap }) => (
                <Table.Td
                  key={heading}
                  style={nowrap ? { whiteSpace: 'nowrap' } : undefined}
                  ta={numeric ? 'right' : undefined}
                >
                  {cell(row)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}
