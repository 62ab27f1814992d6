// The page can be read without this, which adds searching and opens the file that a link leads to.
const files = [...document.querySelectorAll("#files details")];
const [search, state, expand, shown] = ["search", "status", "expand", "shown"].map((id) => document.getElementById(id));

function filter() {
  const wanted = search.value.trim().toLowerCase();
  for (const file of files) {
    file.hidden = !file.querySelector("summary").textContent.toLowerCase().includes(wanted) || (state.value !== "" && file.className !== state.value);
  }
  shown.value = `${files.filter((file) => !file.hidden).length} of ${files.length}`;
}

search.addEventListener("input", filter);
state.addEventListener("change", filter);
expand.addEventListener("click", () => {
  const open = expand.textContent === "Open all";
  files.forEach((file) => (file.open = open));
  expand.textContent = open ? "Close all" : "Open all";
});
for (const link of document.querySelectorAll('a[href^="#file-"]')) {
  link.addEventListener("click", () => {
    search.value = state.value = "";
    filter();
    document.querySelector(link.hash).open = true;
  });
}
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((part) => (part.open = true)));
document.querySelector(".controls").hidden = false;
filter();
