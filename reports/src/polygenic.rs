//! The body of a polygenic report: scores, and the ten-year cardiovascular risk where it was ordered.

mod check;
mod coverage;
mod curve;
mod headline;
mod heart;
mod heart_inputs;
mod limits;
mod method;
mod outcome;
mod overview;
mod plain;
mod score;

use aps_common::{heart::RiskCategory, report::Report};
use serde::Serialize;

pub(crate) use self::check::check;
use self::{
    coverage::Coverage,
    heart::{HeartCard, TenYearRisk},
    outcome::{Call, Outcome, Score},
    score::ScoreCard,
};
use crate::{
    Summary,
    frame::{self, Doubt},
    locale::Locale,
    parts::{Fact, Section, Statement, Table, Tone},
};

/// What an analysis found, before it is put into words.
pub(crate) struct Findings<'a> {
    report: &'a Report,
    /// High ones first, then those without a result.
    scores: Vec<Score<'a>>,
    /// By the PCE alone, then combined with a score.
    risks: Vec<TenYearRisk>,
    doubts: Vec<Doubt>,
}

/// What `templates/polygenic.typ` prints.
#[derive(Debug, Serialize)]
pub(crate) struct Body {
    headline: Section<String>,
    tone: Tone,
    overview: Option<Table>,
    scores: Section<Vec<ScoreCard>>,
    heart: Option<Section<HeartCard>>,
    method: Section<Vec<String>>,
    coverage: Option<Section<Coverage>>,
    limits: Section<Vec<String>>,
    versions: Section<Vec<Fact>>,
}

/// The body's sentences, for the JSON.
#[derive(Debug, Serialize)]
pub(crate) struct Text<'a> {
    headline: &'a str,
    results: Vec<&'a Statement>,
    method: &'a [String],
    limits: &'a [String],
}

impl<'a> Findings<'a> {
    pub(crate) fn of(report: &'a Report) -> Self {
        let mut scores: Vec<_> = report.analysis.scores.iter().map(|score| Score::new(score, report)).collect();
        scores.sort_by_key(|score| score.outcome.tone());
        let risks = report.analysis.heart.as_ref().map(TenYearRisk::all).unwrap_or_default();
        Self { report, scores, risks, doubts: frame::doubts(report) }
    }

    pub(crate) fn summary(&self, locale: Locale) -> Summary {
        Summary {
            headline: headline::headline(self, locale),
            actionable: self.is_actionable(),
            plain: plain::paragraphs(self, locale),
        }
    }

    pub(crate) fn body(&self, locale: Locale) -> Body {
        Body {
            headline: Section {
                heading: locale.pick("Result", "Risultato"),
                content: headline::headline(self, locale),
            },
            tone: self.tone(),
            overview: overview::table(self, locale),
            scores: Section {
                heading: locale.pick("Polygenic scores", "Punteggi poligenici"),
                content: self.scores.iter().map(|score| ScoreCard::new(score, self.report, locale)).collect(),
            },
            heart: heart::section(self, locale),
            method: method::section(self, locale),
            coverage: coverage::section(self, locale),
            limits: limits::section(self, locale),
            versions: method::versions(self, locale),
        }
    }

    fn called(&self, wanted: Call) -> Vec<&Score<'a>> {
        self.scores
            .iter()
            .filter(|score| matches!(score.outcome, Outcome::Ranked { call, .. } if call == wanted))
            .collect()
    }

    fn unassessed(&self) -> Vec<&Score<'a>> {
        self.scores.iter().filter(|score| !score.is_ranked()).collect()
    }

    fn has_unadjusted_percentile(&self) -> bool {
        self.scores.iter().any(Score::is_unadjusted)
    }

    fn lacks_heart_risk(&self) -> bool {
        self.report.analysis.heart.is_some() && self.risks.is_empty()
    }

    fn is_empty(&self) -> bool {
        self.risks.is_empty() && !self.scores.iter().any(Score::is_ranked)
    }

    /// Everything that was ordered has a result, and nothing casts doubt on it.
    fn is_whole(&self) -> bool {
        !self.is_empty() && self.unassessed().is_empty() && !self.lacks_heart_risk() && self.doubts.is_empty()
    }

    fn is_actionable(&self) -> bool {
        !self.called(Call::High).is_empty() || self.risks.iter().any(|risk| risk.category == RiskCategory::High)
    }

    fn tone(&self) -> Tone {
        match (self.is_actionable(), self.is_whole()) {
            (true, _) => Tone::High,
            (false, false) => Tone::Caution,
            (false, true) => Tone::Neutral,
        }
    }
}

impl Body {
    pub(crate) fn text(&self) -> Text<'_> {
        let scores = self.scores.content.iter().map(|card| &card.statement);
        Text {
            headline: &self.headline.content,
            results: scores.chain(self.heart.iter().map(|heart| &heart.content.statement)).collect(),
            method: &self.method.content,
            limits: &self.limits.content,
        }
    }
}
