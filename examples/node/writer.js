// Stands in for a call to a model. The text is model-written.

export const write = async () => ({
  title: "A weekend in the valley",
  body:
    "<h1>Getting there 🚂</h1>" +
    "<p>Nestled between forest &amp; river, the village offers a <strong>timeless escape</strong> " +
    "from the bustle of modern life. The branch line has served it for 31 years.</p>" +
    "<ul><li>Wander the winding lanes at dawn.</li><li>Savour the café’s plum dumplings.</li></ul>" +
    "<p>Whatever the season, visitors discover traditions that have been cherished for generations.</p>",
});
