// Expected, actual and difference, side by side.

/** A picture is stretched rather than be thinner than this share of its length. */
const THINNEST = 1 / 6;

function picture(title, png, { extent }, spots) {
  const image = Object.assign(make("img"), { src: `data:image/png;base64,${png}`, alt: title });
  const rings = spots.map(([column, row]) => {
    const ring = make("i.ring");
    ring.style.left = `${((column + 0.5) / extent[0]) * 100}%`;
    ring.style.top = `${((row + 0.5) / extent[1]) * 100}%`;
    return ring;
  });
  const frame = make("div.frame", image, rings);
  const shape = Math.min(Math.max(extent[0] / extent[1], THINNEST), 1 / THINNEST);
  frame.style.aspectRatio = shape;
  frame.style.width = `${Math.min(shape, 1) * 100}%`;
  return make("figure", make("figcaption", title), frame);
}

function figure(subject, pictures) {
  if (!pictures) return make("p.quiet", `The page has no room for the pictures of ${subject}; the record has them.`);
  const { extent, step, range, spots = [] } = pictures;
  const caption = [
    `${subject}, ${extent.join(" × ")}. Brightness runs from ${range[0]} to ${range[1]}.`,
    step[0] * step[1] > 1 && `Each pixel is the most wrong of ${step.join(" × ")} elements.`,
    spots.length > 0 && `Wrong at ${spots.map((spot) => `(${spot.join(", ")})`).join(", ")}.`,
  ];
  return make(
    "div.figure",
    make(
      "div.pictures",
      picture("Expected", pictures.expected, pictures, []),
      picture("Actual", pictures.actual, pictures, []),
      picture("Difference", pictures.difference, pictures, spots),
    ),
    make("p.quiet", caption.filter(Boolean).join(" ")),
  );
}

