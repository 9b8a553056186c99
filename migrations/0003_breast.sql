-- What IBIS or CanRisk answered when someone ran an order's export by hand. The newest replaces any earlier one.
CREATE TABLE breast_outputs (
    order_id text PRIMARY KEY REFERENCES orders,
    -- Of the export. The result counts only while the order's export has the same.
    stamp text NOT NULL,
    result jsonb NOT NULL,
    imported_at timestamptz NOT NULL DEFAULT now()
);
