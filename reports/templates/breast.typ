// The breast cancer section. Its data is the BreastCard of src/breast.rs.

#import "charts.typ": age-curve
#import "parts.typ": *

#let model-card(model) = card(model.statement, model.tone, {
  let (lead, ..rest) = model.statement.sentences
  let words = {
    par(strong(lead))
    set text(8.5pt)
    paragraphs(rest)
    cautions(model.statement.cautions)
  }
  if model.curve == none { words } else {
    grid(columns: (66mm, 1fr), column-gutter: 12pt, age-curve(model.curve, model.tone), words)
  }
})

#let warning(statement) = callout("high", {
  text(10pt, weight: "bold", fill: tones.high.ink, statement.subject)
  list(..statement.sentences)
  strong(paragraphs(statement.cautions))
})

// A pedigree symbol around the point where it is placed.
#let member(person, size) = {
  let r = size / 2
  let outline(angle) = {
    let (x, y) = (calc.cos(angle), calc.sin(angle))
    let reach = if person.sex == "male" { 1 / calc.max(calc.abs(x), calc.abs(y)) } else if person.sex == "female" {
      1
    } else { 1.2 / (calc.abs(x) + calc.abs(y)) }
    (r * reach * x, r * reach * y)
  }
  let arc(from, steps) = range(steps + 1).map(step => outline(from + 9deg * step))
  let stroke = 0.7pt + ink
  place(polygon(fill: white, ..arc(0deg, 39)))
  for quarter in person.quarters { place(polygon(fill: ink, (0mm, 0mm), ..arc(180deg + 90deg * quarter, 10))) }
  place(polygon(stroke: stroke, ..arc(0deg, 39)))
  if person.dead { place(line(start: (-1.3 * r, 1.3 * r), end: (1.3 * r, -1.3 * r), stroke: stroke)) }
  if person.patient {
    let (x, y, colour) = (-1.1 * r, 0.6 * r, tones.high.ink)
    place(line(start: (x - 2.2mm, y + 1.7mm), end: (x - 0.5mm, y + 0.4mm), stroke: 1pt + colour))
    place(polygon(fill: colour, (x, y), (x - 1.5mm, y + 0.3mm), (x - 0.7mm, y + 1.4mm)))
  }
}

#let pedigree-part(part, numbered) = {
  let (full, margin, row) = (174mm, 6mm, 26mm)
  let column = calc.min((full - margin) / part.width, 20mm)
  let size = calc.min(0.5 * column, 6mm)
  let left = margin + (full - margin - part.width * column + column) / 2
  let at(place) = (left + place.x * column, (place.y + if numbered { 0.5 } else { 0.25 }) * row)
  let height = at((x: 0, y: part.generations.len() - 0.5)).last()

  figure(alt: part.description, box(width: full, height: height, {
    if numbered { place(text(7pt, fill: muted, part.description)) }
    for (y, numeral) in part.generations.enumerate() {
      place(dy: at((x: 0, y: y)).last() - 1mm, text(7pt, fill: muted, numeral))
    }
    for (from, to) in part.lines {
      place(line(start: at(from), end: at(to), stroke: (paint: ink, thickness: 0.6pt, cap: "square")))
    }
    set text(if column < 12mm { 5.5pt } else { 6.5pt })
    set par(leading: 0.3em)
    for (where, person) in part.people {
      let (x, y) = at(where)
      let (id, ..rest) = person.lines
      place(dx: x, dy: y, member(person, size))
      let label = align(center, (text(fill: muted, id), ..rest).join(linebreak()))
      place(dx: x - column, dy: y + size / 2 + 1.3mm, box(width: 2 * column, label))
    }
  }))
}

#let legend(data) = {
  set text(7.5pt, fill: muted)
  let entry(symbol) = box({
    box(width: 7mm, height: 2.4mm, place(dx: 4mm, dy: 1.4mm, member(symbol, 3.4mm)))
    symbol.lines.first()
  })
  block(above: 6pt, below: 9pt, pdf.artifact(grid(columns: (1fr,) * 5, row-gutter: 2.6mm, ..data.legend.map(entry))))
  par(data.key)
}

#let breast-section(breast) = {
  model-card(breast.ordered)
  if breast.warning != none { block(breakable: false, sticky: true, warning(breast.warning)) }
  breast.open.map(model-card).join()

  set text(8.5pt)
  heading(level: 2, breast.inputs.heading)
  block(breakable: false, facts(breast.inputs.content, across: 2, label-width: 42mm))

  let pedigree = breast.pedigree.content
  heading(level: 2, breast.pedigree.heading)
  if pedigree.note != none { block(sticky: true, pedigree.note) }
  let (..earlier, last) = pedigree.parts.map(part => pedigree-part(part, pedigree.parts.len() > 1))
  earlier.join()
  block(breakable: false, last + legend(pedigree))
  if pedigree.findings != none { text(8pt, listing(pedigree.findings, (auto, auto, 1fr, 1fr))) }
}
