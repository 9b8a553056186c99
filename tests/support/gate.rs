use sqlx::PgConnection;

use super::{eventually, site::Site};

/// Stops workers in mid-job: when one has done its computing and is about to store its first file.
pub(crate) struct Gate(PgConnection);

impl Gate {
    /// Closed to jobs of this kind.
    pub(crate) async fn before(site: &Site, kind: &str) -> Self {
        let mut db = site.db().await;
        let sql = format!(
            "CREATE OR REPLACE FUNCTION gate() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                 IF current_setting('application_name') = 'aps worker'
                     AND EXISTS (SELECT FROM runs WHERE kind = '{kind}' AND state = 'running')
                 THEN PERFORM pg_advisory_xact_lock_shared(42); END IF;
                 RETURN NEW; END $$;
             CREATE OR REPLACE TRIGGER gate BEFORE INSERT ON loose_objects FOR EACH ROW EXECUTE FUNCTION gate();
             SELECT pg_advisory_lock(42)"
        );
        sqlx::raw_sql(sqlx::AssertSqlSafe(sql)).execute(&mut db).await.unwrap();
        Self(db)
    }

    pub(crate) async fn is_reached(&mut self) {
        let waiting = "SELECT FROM pg_locks WHERE locktype = 'advisory' AND objid = 42 AND NOT granted
                       AND database = (SELECT oid FROM pg_database WHERE datname = current_database())";
        eventually("a job at the gate", async || sqlx::query(waiting).fetch_optional(&mut self.0).await.unwrap()).await;
    }

    pub(crate) async fn open(mut self) {
        sqlx::query("SELECT pg_advisory_unlock(42)").execute(&mut self.0).await.unwrap();
    }
}
