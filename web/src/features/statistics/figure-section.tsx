import { Box, ColorSwatch, Grid, Group, ScrollArea, Text } from '@mantine/core';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';

import { useFormat } from '@/shared/i18n/format';
import { CHART_AXIS, CHART_COLOR, CHART_INK } from '@/shared/risk/chart-style';
import { type Column, DataTable } from '@/shared/ui/data-table';
import { Section } from '@/shared/ui/section';

import { useTexts } from './texts';

const COLORS = {
  main: CHART_COLOR,
  quiet: 'var(--mantine-color-gray-5)',
  warning: 'var(--mantine-color-orange-7)',
  other: 'var(--mantine-color-grape-8)',
};
const HEIGHT = 230;
const TOOLTIP = {
  background: 'var(--mantine-color-body)',
  borderColor: CHART_AXIS.stroke,
  borderRadius: 6,
  fontSize: 12,
};

export interface Series<Row> {
  name: string;
  color: keyof typeof COLORS;
  value: (row: Row) => number | null | undefined;
}

interface Props<Row> {
  title: string;
  /** What the figures mean. */
  means: string;
  /** Of the rows' labels. */
  heading: string;
  rows: Row[];
  series: Series<Row>[];
  /** Figures that are in the table alone. */
  more?: Column<Row>[];
  /** Whole numbers unless given. */
  format?: (value: number) => string;
  /** The chart runs from old to new, but the table starts with the present. */
  newestFirst?: boolean;
}

/** A bar chart beside the table of its figures. */
export function FigureSection<Row extends { key: string; label: string }>(props: Props<Row>) {
  const { title, means, heading, rows, series, more = [], format, newestFirst } = props;
  const t = useTexts();
  const { number } = useFormat();
  const write = (value: unknown) => (typeof value === 'number' ? (format ?? number)(value) : '–');
  const columns: Column<Row>[] = [
    { heading, cell: ({ label }) => label, nowrap: newestFirst },
    ...series.map(({ name, value }) => ({ heading: name, numeric: true, cell: (row: Row) => write(value(row)) })),
    ...more,
  ];

  return (
    <Section title={title}>
      <Grid>
        <Grid.Col span={{ base: 12, md: 6 }}>
          <Box component="figure" aria-label={t('chart', { title })} m={0}>
            <BarChart responsive width="100%" height={HEIGHT} data={rows} barGap={1} accessibilityLayer={false}>
              <CartesianGrid vertical={false} stroke={CHART_AXIS.stroke} strokeOpacity={0.5} />
              <XAxis
                {...CHART_AXIS}
                dataKey="label"
                interval={newestFirst ? 'equidistantPreserveStart' : 'preserveStartEnd'}
                minTickGap={2}
              />
              <YAxis
                {...CHART_AXIS}
                width={44}
                allowDecimals={Boolean(format)}
                domain={[0, (highest: number) => Math.max(1, Math.ceil(highest))]}
                tickFormatter={(value: number) => number(value, 2)}
              />
              <Tooltip
                isAnimationActive={false}
                cursor={{ fill: CHART_INK, fillOpacity: 0.06 }}
                contentStyle={TOOLTIP}
                itemStyle={{ color: CHART_INK, padding: 0 }}
                formatter={write}
              />
              {series.map(({ name, value, color }) => (
                <Bar
                  key={name}
                  name={name}
                  dataKey={value}
                  fill={COLORS[color]}
                  maxBarSize={40}
                  // A small figure must not look like none.
                  minPointSize={(figure) => (figure ? 2 : 0)}
                  isAnimationActive={false}
                />
              ))}
            </BarChart>
            <Group component="figcaption" gap="md" justify="center">
              {series.map(({ name, color }) => (
                <Group key={name} gap={6} fz="xs">
                  <ColorSwatch color={COLORS[color]} size={10} radius={2} withShadow={false} />
                  {name}
                </Group>
              ))}
            </Group>
          </Box>
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 6 }}>
          <ScrollArea.Autosize
            mah={newestFirst ? HEIGHT + 30 : 420}
            type="auto"
            offsetScrollbars="present"
            viewportProps={{ tabIndex: 0, role: 'group', 'aria-label': title }}
          >
            <DataTable
              label={title}
              columns={columns}
              rows={newestFirst ? rows.toReversed() : rows}
              rowKey={({ key }) => key}
              minWidth={0}
            />
          </ScrollArea.Autosize>
        </Grid.Col>
      </Grid>
      <Text size="xs" c="dimmed">
        {means}
      </Text>
    </Section>
  );
}
