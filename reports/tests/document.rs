//! The PDF as a file: its metadata, its bytes, its logo and its cost.

use std::thread;

use aps_common::Language;
use aps_reports::{Error, check_logo, pdf};

use crate::{cases::*, printed::Printed};

#[test]
fn the_pdf_is_tagged_titled_and_dated_by_the_report() {
    let [en, it] = Printed::both("metadata", &typical());
    for (printed, title, language) in [(en, "Polygenic risk report", "en"), (it, "Referto di rischio poligenico", "it")]
    {
        let info = String::from_utf8(printed.tool("pdfinfo", &["-isodates"])).unwrap();
        let field = |name| info.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim();
        assert!(field("Title:").starts_with(&format!("{title}, O-4T8W1Z")), "{info}");
        assert_eq!((field("Tagged:"), field("CreationDate:")), ("yes", "2026-03-09T14:05:00Z"));
        let bytes = String::from_utf8_lossy(&std::fs::read(&printed.path).unwrap()).replace(' ', "");
        assert!(bytes.contains(&format!("/Lang({language})")));
    }
}

#[test]
fn equal_input_gives_equal_bytes_on_any_thread_and_after_any_other_report() {
    let first = pdf(&typical(), Language::En, None).unwrap();
    thread::scope(|scope| {
        for percentile in [10.0, 50.0, 99.0] {
            let first = &first;
            scope.spawn(move || {
                let mut other = report([coronary(percentile)]);
                other.patient.last_name = "王".into();
                assert!(pdf(&other, Language::It, None).unwrap() != *first);
                assert!(pdf(&typical(), Language::En, None).unwrap() == *first);
            });
        }
    });
}

#[test]
fn a_png_or_jpeg_logo_is_printed_and_anything_else_is_refused() {
    let source = Printed::new("logo-source", &typical(), Language::En, None);
    let picture = |format, width, height| {
        source.tool("pdftoppm", &[format, "-singlefile", "-scale-to-x", width, "-scale-to-y", height])
    };
    for (name, logo) in [("logo-png", picture("-png", "600", "60")), ("logo-jpeg", picture("-jpeg", "100", "200"))] {
        check_logo(&logo).unwrap();
        let printed = Printed::new(name, &typical(), Language::En, Some(&logo));
        assert!(String::from_utf8(printed.tool("pdfimages", &["-list"])).unwrap().contains(" image "));
        assert!(matches!(check_logo(&logo[..logo.len() / 2]), Err(Error::LogoDamaged)), "{name}");
    }
    assert!(matches!(check_logo(&picture("-png", "4001", "10")), Err(Error::LogoTooLarge)));
    for other in [&b""[..], b"<svg xmlns='http://www.w3.org/2000/svg'/>", b"GIF89a\x01\0\x01\0\0\0\0;"] {
        assert!(matches!(check_logo(other), Err(Error::LogoFormat)));
        assert!(matches!(pdf(&typical(), Language::En, Some(other)), Err(Error::LogoFormat)));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_from_report_to_report() {
    let resident_kb_after = |patients: std::ops::Range<u32>| {
        for n in patients {
            let mut report = placed([adjusted(f64::from(n % 997) / 10.0, 0.05 + f64::from(n % 500) / 1000.0)]);
            report.analysis.heart = typical().analysis.heart;
            report.patient.patient_id = format!("P-{n}");
            pdf(&report, Language::ALL[n as usize % 2], None).unwrap();
        }
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let line = status.lines().find(|line| line.starts_with("VmRSS")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap()
    };
    let (warm, later) = (resident_kb_after(0..20), resident_kb_after(20..100));
    assert!(later < warm + 15_000, "from {warm} kB to {later} kB");
}
