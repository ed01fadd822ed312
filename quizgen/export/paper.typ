// `size`, `paper`, `name` and `footer` are set above.
#let zoom = size / 11pt
#set document(title: name)
#set text(size: size, font: "Libertinus Serif", lang: "en", hyphenate: false)
#set par(leading: 0.62em, spacing: 0.95em)
#set list(indent: 0.4em, spacing: 0.8em)
#set page(paper: paper, margin: (x: 21mm, top: 20mm, bottom: 24mm), footer: context {
  set text(size: 0.82em)
  footer
  h(1fr)
  counter(page).display((at, of) => [Page #at of #of], both: true)
})
#show title: set text(size: 1.6 * size)
#show heading: set text(size: 1.25 * size)
#show heading: set block(below: 1em)
#show raw: set text(size: 0.85 * size)

#let plain(words) = text(font: "Libertinus Serif", words)
#let formula(alt, body) = box(math.equation(alt: alt, math.display(body)))
#let marked(cell) = highlight(fill: luma(205), extent: 2pt, strong(cell))
#let picture(width, widest, alt, svg) = image(bytes(svg), alt: alt, width: calc.min(width * zoom, widest))
#let data(header, worded, widths, ..cells) = {
  // A wide table shrinks to stay on the page.
  set text(size: calc.min(size, 11pt * 13 / header.len()))
  table(
    columns: if widths == auto { header.len() } else { widths },
    rows: if widths == auto { auto } else { 1.28em },
    stroke: none,
    inset: (x: 0.5em, y: 0.3em),
    align: range(header.len()).map(x => if x in worded { left } else { right }),
    table.hline(stroke: 0.7pt),
    table.header(..header.map(strong)),
    table.hline(stroke: 0.4pt),
    ..cells,
    table.hline(stroke: 0.7pt),
  )
}
// Side by side if there is room.
#let displayed(..parts) = if parts.pos().len() == 1 {
  block(inset: (left: 0.6em), breakable: true, parts.at(0))
} else {
  layout(room => {
    let fits = parts.pos().map(part => measure(part).width + 2em.to-absolute()).sum() < room.width
    let columns = if fits { parts.pos().len() } else { 1 }
    grid(columns: columns, column-gutter: 2em, row-gutter: 0.8em, align: horizon + left, ..parts)
  })
}
#let options(columns, ..choices) = grid(
  columns: (auto, 1fr) * columns,
  column-gutter: 0.5em,
  row-gutter: 0.8em,
  ..choices,
)
#let blank(width) = box(width: width, stroke: (bottom: 0.5pt), height: 1em)
#let answer(instruction, room, axis) = {
  par(text(size: 0.9em, emph(instruction)))
  axis
  v(room * 1.2em)
  par[Answer: #blank(1fr)]
}
#let entry(label, aside, body, whole: true, sticky: false) = block(
  breakable: not whole,
  sticky: sticky,
  width: 100%,
  above: 1.7em,
  inset: (left: if label == "" { 0pt } else { 2.6em }),
  {
    place(dx: -2.6em, strong(label))
    if aside != "" { block(sticky: true, below: 0.7em, text(size: 0.9em, emph(aside))) }
    body
  },
)
