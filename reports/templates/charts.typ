// The drawings. Each has its content in words beside it, and a description for screen readers.

#import "parts.typ": ink, muted, rule, tones

// The population's bell curve, with the patient on it and the high range shaded.
#let population-curve(data, tone) = {
  let (width, top, base, reach) = (66mm, 5mm, 20mm, 3.4)
  let x(z) = width * (z + reach) / (2 * reach)
  let y(z) = base - (base - top - 1mm) * calc.exp(-z * z / 2)
  let area(from, fill) = place(polygon(
    fill: fill,
    (x(from), base),
    ..range(61).map(step => from + (reach - from) * step / 60).map(z => (x(z), y(z))),
    (x(reach), base),
  ))
  let upright(z, from, to, stroke) = place(line(start: (x(z), from), end: (x(z), to), stroke: stroke))
  let centred(z, dy, body) = place(dx: x(z) - 20mm, dy: dy, box(width: 40mm, align(center, body)))
  let colour = tones.at(tone).ink

  figure(alt: data.description, box(width: width, height: base + 7.5mm, {
    set text(7pt, fill: muted)
    area(-reach, rgb("#d6e0e9"))
    if data.cutOff != none {
      area(data.cutOff.z, rgb("#e9aca6"))
      upright(data.cutOff.z, top + 3mm, base, (paint: tones.high.ink, thickness: 0.6pt, dash: "dashed"))
      place(right, dy: base + 5.3mm, text(fill: tones.high.ink, data.cutOff.label))
    }
    place(line(start: (0mm, base), end: (width, base), stroke: 0.6pt + muted))
    for tick in data.ticks {
      upright(tick.z, base, base + 1mm, 0.5pt + muted)
      centred(tick.z, base + 1.8mm, tick.label)
    }
    centred(0, base + 5.3mm, data.axis)

    let z = data.patient.z
    upright(z, top - 1mm, base, 1.3pt + colour)
    place(dx: x(z) - 1mm, dy: y(z) - 1mm, circle(radius: 1mm, fill: colour))
    let label = text(8pt, weight: "bold", fill: colour, data.patient.label)
    if z > 2.2 { place(right, dy: 1mm, label) } else if z < -2.2 { place(left, dy: 1mm, label) } else {
      centred(z, 1mm, label)
    }
  }))
}

// A hundred squares with `count` of them filled: two filled bands under a white lattice.
#let hundred(count, colour, description) = {
  let cell = 2.5mm
  let rows = calc.floor(count / 10)
  figure(alt: description, box(width: 10 * cell, height: 10 * cell, fill: rule, {
    if rows > 0 { place(rect(width: 10 * cell, height: rows * cell, fill: colour)) }
    if count > 10 * rows {
      place(dy: rows * cell, rect(width: (count - 10 * rows) * cell, height: cell, fill: colour))
    }
    place(curve(
      stroke: 0.5mm + white,
      ..range(11)
        .map(step => (
          curve.move((step * cell, 0mm)),
          curve.line((step * cell, 10 * cell)),
          curve.move((0mm, step * cell)),
          curve.line((10 * cell, step * cell)),
        ))
        .flatten(),
    ))
  }))
}

// An absolute risk as people in 100, beside the scale of categories with its own marked.
#let risk-figure(data) = {
  let tone = tones.at(data.tone)
  grid(
    columns: (25mm, 1fr),
    column-gutter: 8pt,
    hundred(data.people, tone.ink, data.words),
    stack(
      spacing: 5pt,
      text(8pt, fill: muted, data.basis),
      text(13pt, weight: "bold", fill: tone.ink, data.words),
      grid(
        columns: (22mm, 23mm),
        inset: (x: 3pt, y: 3pt),
        fill: (_, row) => if data.scale.at(row).reached { tone.ink },
        ..data
          .scale
          .map(step => (step.name, step.range).map(words => if step.reached {
            text(7.5pt, weight: "bold", fill: white, words)
          } else { text(7.5pt, fill: muted, words) }))
          .flatten(),
      ),
    ),
  )
}

// A sample of a line or a mark, and what it stands for.
#let key(sample, words) = box(box(width: 5mm, height: 0.65em, align(center + horizon, sample)) + h(2.5pt) + words)

// Cumulative risk by age: the patient's line against the population's. Its data is the AgeCurve of src/age_curve.rs.
#let age-curve(data, tone, width: 66mm) = {
  let (side, top, base) = (6mm, 4.5mm, 27mm)
  let x(share) = side + (width - side - 2mm) * share
  let y(share) = base - (base - top) * share
  let level(share, stroke) = place(line(start: (x(0), y(share)), end: (x(1), y(share)), stroke: stroke))
  let draw(points, stroke) = place(curve(
    stroke: stroke,
    curve.move((x(points.first().at(0)), y(points.first().at(1)))),
    ..points.slice(1).map(((across, up)) => curve.line((x(across), y(up)))),
  ))
  let colour = tones.at(tone).ink
  let (own, average) = (1.4pt + colour, (paint: muted, thickness: 0.9pt, dash: "densely-dotted"))

  figure(alt: data.description, box(width: width, height: base + 11mm, {
    set text(7pt, fill: muted)
    place(data.riskAxis)
    for tick in data.risks {
      level(tick.at, if tick.at == 0 { 0.6pt + muted } else { 0.3pt + rule })
      place(dy: y(tick.at) - 0.9mm, box(width: side - 1mm, align(right, tick.label)))
    }
    for tick in data.ages {
      place(line(start: (x(tick.at), base), end: (x(tick.at), base + 1mm), stroke: 0.5pt + muted))
      place(dx: x(tick.at) - 5mm, dy: base + 1.8mm, box(width: 10mm, align(center, tick.label)))
    }
    place(right, dy: base + 5mm, data.ageAxis)
    if data.threshold != none {
      level(data.threshold.at, (paint: tones.high.ink, thickness: 0.6pt, dash: "dashed"))
      place(dx: x(0) + 1mm, dy: y(data.threshold.at) + 0.8mm, text(fill: tones.high.ink, data.threshold.label))
    }
    draw(data.population.points, average)
    draw(data.patient.points, own)
    let label = text(weight: "bold", fill: colour, data.patient.label)
    place(dx: side, dy: base + 5.5mm, key(line(length: 5mm, stroke: own), label))
    place(dx: side, dy: base + 8.8mm, key(line(length: 5mm, stroke: average), data.population.label))
  }))
}

// Okabe and Ito's colours, which stay apart for the colour-blind.
#let group-colours = ("#e69f00", "#56b4e9", "#009e73", "#cc79a7", "#0072b2", "#d55e00").map(rgb)

// The panel's people and the patient on PC1 and PC2. A group is one path of dots, which costs far less than circles.
#let pc-plot(data) = {
  let (side, width, height, margin) = (4mm, 43mm, 30mm, 2.5mm)
  let at((across, up)) = (side + margin + (width - 2 * margin) * across, height - margin - (height - 2 * margin) * up)
  let colours = data.groups.zip(group-colours).map(((group, colour)) => if group.grey { rule } else { colour })
  let mark = polygon(fill: ink, stroke: 0.7pt + white, (1.7mm, 0mm), (3.4mm, 1.7mm), (1.7mm, 3.4mm), (0mm, 1.7mm))

  figure(alt: data.description, box(width: 66mm, height: height + 3.5mm, {
    set text(7pt, fill: muted)
    place(dx: side, rect(width: width, height: height, stroke: 0.5pt + rule))
    place(dx: side, dy: height + 1.3mm, box(width: width, align(center, "PC1")))
    place(dy: height / 2 - 2mm, rotate(-90deg, reflow: true, "PC2"))
    let dot = curve.line((0.01pt, 0pt), relative: true)
    for (group, colour) in data.groups.zip(colours) {
      place(curve(
        stroke: (paint: colour, thickness: 0.9mm, cap: "round"),
        ..group.points.map(point => (curve.move(at(point)), dot)).join(),
      ))
    }
    let (x, y) = at(data.patient)
    place(dx: x - 1.7mm, dy: y - 1.7mm, mark)
    place(dx: side + width + 0.5mm, dy: 1mm, box(width: 22mm, align(left, stack(
      spacing: 1.8mm,
      key(mark, text(weight: "bold", fill: ink, data.label)),
      ..data.groups.zip(colours).map(((group, colour)) => key(circle(radius: 0.8mm, fill: colour), group.label)),
    ))))
  }))
}
