// The button for light or dark. The browser keeps the choice, where it lets the page store anything.

function setUpScheme() {
  const { style } = document.documentElement;
  const stored = (action) => {
    try {
      return action(localStorage);
    } catch {
      return null;
    }
  };
  style.colorScheme = stored((storage) => storage.getItem("clcheck-scheme")) ?? "";
  byId("theme").onclick = () => {
    const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
    stored((storage) => storage.setItem("clcheck-scheme", style.colorScheme));
  };
}

