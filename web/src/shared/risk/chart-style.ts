/** Chart colours as theme variables, so that charts follow light and dark. */

export const CHART_COLOR = 'var(--aps-chart)';
export const CHART_INK = 'var(--mantine-color-text)';
export const CHART_TEXT = { fill: 'var(--mantine-color-dimmed)', fontSize: 12 };
export const CHART_AXIS = { stroke: 'var(--mantine-color-default-border)', tick: CHART_TEXT };
