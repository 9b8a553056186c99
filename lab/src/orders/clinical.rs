use aps_common::{Clinical, Sex, heart::PceInputs};

use crate::error::Faults;

/// The PCE's inputs must come all together, and lie within its ranges.
pub(super) fn check(clinical: &Clinical, faults: &mut Faults, sex: Sex, age: u32) {
    if let Some(weight) = clinical.weight_kg.filter(|weight| !(0.2..=700.0).contains(weight)) {
        faults.add("clinical.weightKg", format!("The weight {weight} is not one in kilograms."));
    }
    let inputs = [
        ("race", "Race", clinical.race.is_some()),
        ("totalCholesterol", "Total cholesterol", clinical.total_cholesterol.is_some()),
        ("hdl", "HDL cholesterol", clinical.hdl.is_some()),
        ("systolic", "Systolic pressure", clinical.systolic.is_some()),
        ("treated", "Blood pressure treatment", clinical.treated.is_some()),
        ("smoker", "Smoking", clinical.smoker.is_some()),
        ("diabetes", "Diabetes", clinical.diabetes.is_some()),
    ];
    if inputs.iter().any(|(.., given)| *given) {
        for (field, label, _) in inputs.iter().filter(|(.., given)| !given) {
            faults.add(&format!("clinical.{field}"), format!("{label} is missing, and the PCE needs it."));
        }
    }
    for fault in clinical.pce_inputs(sex, age).iter().flat_map(PceInputs::out_of_range) {
        faults.add(&format!("clinical.{}", fault.field), fault.message);
    }
}
