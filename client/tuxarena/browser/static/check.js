// Says why the page did not start. It is no module, so that a browser of any age can run it.

// biome-ignore lint/complexity/useArrowFunction: an old browser has no arrow functions
window.addEventListener("load", function () {
  var starting = document.getElementById("starting");
  if (starting) {
    starting.textContent =
      "DecompressionStream" in window
        ? "The game did not load. Check your connection, and reload the page."
        : "This browser is too old for the game. Update it, or use Chrome 99, Firefox 113, Safari 16.4 or later.";
  }
});
