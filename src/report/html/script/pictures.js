// Expected, actual and difference, side by side.

/** A picture is stretched rather than be thinner than this share of its length. */
const THINNEST = 1 / 6;

function picture(title, png, { extent, step }, spots) {
  const pixels = [0, 1].map((axis) => Math.ceil(extent[axis] / step[axis]));
  const image = Object.assign(make("img"), { src: `data:image/png;base64,${png}`, alt: title });
  const rings = spots.map((spot) => {
    const ring = make("i.ring");
    const centre = (axis) => `${((Math.floor(spot[axis] / step[axis]) + 0.5) / pixels[axis]) * 100}%`;
    Object.assign(ring.style, { left: centre(0), top: centre(1) });
    return ring;
  });
  const frame = make("div.frame", image, rings);
  const shape = Math.min(Math.max(pixels[0] / pixels[1], THINNEST), 1 / THINNEST);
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

