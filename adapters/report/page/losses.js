// A small chart for each loss, with what it measures.

const LOSS_MEANINGS = {
  topology: "How badly the embedding tells linked vertices from unlinked ones.",
  anchor: "How far the embedding has moved from where it started.",
  encoder_pair: "How easily a vertex and its embedding are told from a generated pair.",
  generator_attribute: "How easily generated attributes are told from real ones.",
  generator_pair: "How easily a generated pair is told from a vertex and its embedding.",
  discriminator_attribute: "The error of the network that tells real attributes from generated.",
  discriminator_pair: "The error of the network that tells real pairs from generated.",
};

function sparkline(values) {
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const height = (value) => (high > low ? (high - value) / (high - low) : 0.5);
  const svgElement = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, line] = [svgElement("svg"), svgElement("polyline")];
  line.setAttribute("points", values.map((value, epoch) => `${epoch},${height(value)}`).join(" "));
  svg.setAttribute("viewBox", `0 0 ${Math.max(values.length - 1, 1)} 1`);
  svg.setAttribute("preserveAspectRatio", "none");
  svg.append(line);
  return svg;
}

function lossChart({ name, values }) {
  const rounded = (value) => (Math.round(100 * value) / 100).toFixed(2);
  return element(
    "figure",
    "",
    element("span", "name", name.replaceAll("_", " ")),
    sparkline(values),
    element("span", "aside", `${rounded(values[0])} → ${rounded(values.at(-1))}`),
    element("figcaption", "aside", LOSS_MEANINGS[name] ?? ""),
  );
}
