//! What each act asks of the caller, as types.

use super::Permission::{self, *};

pub trait Need: 'static {
    /// One of these is enough. An empty list admits every signed-in user.
    const ANY_OF: &'static [Permission];
}

macro_rules! needs {
    ($($(#[$doc:meta])* $name:ident: [$($permission:ident),*];)*) => {$(
        $(#[$doc])*
        pub enum $name {}

        impl Need for $name {
            const ANY_OF: &'static [Permission] = &[$($permission),*];
        }
    )*};
}

needs! {
    SignedIn: [];
    Order: [NewTestForm, NewTestFormPhys];
    /// The products, scores and clinics that forms and filters offer.
    SeeCatalogue: [NewTestForm, NewTestFormPhys, TestList, PrsCalculator];
    SeeOrders: [TestList];
    FindPatients: [PatientList, NewTestForm, NewTestFormPhys];
    /// Change an order's scores, or compute it again.
    Analyse: [ReadResults, NewTestForm];
    UploadVcf: [GeneticVcf];
    /// Follow and confirm uploads; each upload also asks for its own kind's permission.
    Upload: [GeneticVcf, GeneticIdat, GeneticCel, GeneticFastq];
    /// Final results. Unsigned ones also ask for [`Review`].
    SeeReports: [ReadReports, ReadResults];
    Review: [ReadResults];
    Sign: [SignReports];
    Lift: [LiftHolds];
    Calculate: [PrsCalculator];
    Administer: [Administration];
}
