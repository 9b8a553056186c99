//! Who is asking, and proof that they may.

pub mod need;
mod permission;

use std::{marker::PhantomData, ops::Deref};

use need::Need;
pub use permission::{Permission, Role};

use crate::{Error, Result, platform::paging::Sql};

/// A signed-in user, or the system itself.
#[derive(Debug, Clone)]
pub struct Caller {
    user_id: Option<String>,
    name: String,
    permissions: Vec<Permission>,
    clinic_id: Option<String>,
}

impl Caller {
    pub(crate) fn user(id: String, name: String, permissions: Vec<Permission>, clinic_id: Option<String>) -> Self {
        Self { user_id: Some(id), name, permissions, clinic_id }
    }

    /// Workers and the command line. It may do all that an admin may, so it cannot sign.
    pub fn system() -> Self {
        Self { user_id: None, name: "APS".into(), permissions: Role::Admin.permissions(), clinic_id: None }
    }

    pub fn permit<N: Need>(&self) -> Result<Permit<N>> {
        if self.meets::<N>() {
            return Ok(Permit { caller: self.clone(), need: PhantomData });
        }
        let names: Vec<String> = N::ANY_OF.iter().map(Permission::to_string).collect();
        Err(Error::Forbidden(format!("This needs the permission {}. Ask an administrator.", names.join(" or "))))
    }

    pub(crate) fn meets<N: Need>(&self) -> bool {
        N::ANY_OF.is_empty() || N::ANY_OF.iter().any(|permission| self.permissions.contains(permission))
    }

    /// As the audit trail names the caller.
    pub fn id(&self) -> &str {
        self.user_id.as_deref().unwrap_or("system")
    }

    pub(crate) fn user_id(&self) -> Option<&str> {
        self.user_id.as_deref()
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The one clinic whose records the caller may see; none for the lab's staff, who see all.
    pub(crate) fn clinic_id(&self) -> Option<&str> {
        self.clinic_id.as_deref()
    }

    pub(crate) fn is_lab_staff(&self) -> bool {
        self.clinic_id.is_none()
    }

    /// Begins a search's `WHERE` with the patients `p` whom the caller may see.
    pub(crate) fn where_patient_visible(&self, sql: &mut Sql) {
        self.where_visible(sql, "p.organization_id");
        sql.push(" AND p.erased_at IS NULL");
    }

    /// Begins a search's `WHERE` with the caller's scope; `column` holds each row's clinic.
    pub(crate) fn where_visible(&self, sql: &mut Sql, column: &str) {
        match &self.clinic_id {
            Some(clinic_id) => sql.push(format_args!(" WHERE {column} = ")).push_bind(clinic_id.clone()),
            None => sql.push(" WHERE true"),
        };
    }
}

/// A caller who was found to meet the need `N`. Only [`Caller::permit`] makes one.
pub struct Permit<N> {
    caller: Caller,
    need: PhantomData<fn() -> N>,
}

impl<N> Deref for Permit<N> {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.caller
    }
}
