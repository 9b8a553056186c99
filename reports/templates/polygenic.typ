// The polygenic report. Its data is the Body of src/polygenic.rs.

#import "charts.typ": population-curve, risk-figure
#import "frame.typ": details, report, result
#import "parts.typ": *

#let (frame, body) = json("data.json")

#let score-card(score) = card(score.statement, score.tone, {
  let (lead, ..rest) = score.statement.sentences
  if score.curve == none {
    par(lead)
    paragraphs(rest)
    strong(cautions(score.statement.cautions))
  } else {
    grid(
      columns: (66mm, 1fr),
      column-gutter: 12pt,
      population-curve(score.curve, score.tone),
      {
        par(strong(lead))
        set text(8.5pt)
        paragraphs(rest)
        cautions(score.statement.cautions)
      },
    )
  }
})

#let heart-card(heart) = card(heart.statement, heart.tone, {
  let (lead, ..rest) = heart.statement.sentences
  set text(8.5pt)
  par(lead)
  if heart.figures == () {
    strong(cautions(heart.statement.cautions))
  } else {
    grid(columns: (1fr, 1fr), column-gutter: 10pt, ..heart.figures.map(risk-figure))
    paragraphs(rest)
    cautions(heart.statement.cautions)
  }
  heading(level: 3, heart.inputs.heading)
  grid(
    columns: (1fr, 1.2fr, 1fr),
    column-gutter: 8pt,
    ..heart.inputs.content.chunks(3).map(facts.with(label-width: auto)),
  )
})

// A section with nothing to say is left out.
#let section(data, draw) = if data != none and data.content != () {
  heading(data.heading)
  draw(data.content)
}

#show: report.with(frame)

#result(frame, body.headline, body.tone)
#if body.overview != none { text(8pt, listing(body.overview, (1fr, 72mm, auto))) }
#section(body.scores, scores => scores.map(score-card).join())
#section(body.heart, heart-card)

#set text(8.5pt)
#details(frame)
#section(body.method, paragraphs)
#section(body.coverage, coverage => {
  par(coverage.genotypes)
  if coverage.scores.rows != () { listing(coverage.scores, (1fr, 1.1fr, 1.2fr)) }
})
#section(body.limits, limits => list(..limits))
#section(body.versions, versions => text(7.5pt, facts(versions, label-width: 36mm)))
