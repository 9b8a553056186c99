-- Installing public references -----------------------------------------------------------------

-- The sources whose address an administrator has changed.
CREATE TABLE reference_sources (
    source text PRIMARY KEY,
    address text NOT NULL
);

CREATE TABLE installs (
    run_id text PRIMARY KEY REFERENCES runs,
    request jsonb NOT NULL,
    plan jsonb NOT NULL,
    progress jsonb
);

-- Where a stored file came from, so that a second reference which needs it shares it.
CREATE TABLE downloaded_files (
    file_id text PRIMARY KEY REFERENCES files ON DELETE CASCADE,
    -- The source and the path within it, whatever the source's address.
    origin text NOT NULL,
    -- What the download was checked against.
    checksum text
);
