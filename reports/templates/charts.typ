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
