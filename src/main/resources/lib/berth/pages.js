// Jenkins adds its crumb to every form. Keep it out of addresses that people pass on.
document.addEventListener("formdata", (event) => {
  if (event.target.method === "get" && event.target.matches(".berth-form, .berth-search, #berth-board-form")) {
    event.formData.delete(document.head.dataset.crumbHeader);
  }
});

// A browser that goes back may show a preview from its memory, as if it had not been confirmed.
window.addEventListener("pageshow", (event) => {
  if (event.persisted && document.getElementById("berth-state")) {
    location.reload();
  }
});

document.addEventListener("DOMContentLoaded", () => {
  const form = document.getElementById("berth-board-form");
  if (form) {
    keepTwoCellsTicked(form);
  }
  const log = document.getElementById("berth-log");
  if (log && log.dataset.follow) {
    follow(log);
  }

  // A third tick takes the place of the oldest.
  function keepTwoCellsTicked(form) {
    let ticked = [];
    const update = () => {
      const now = Array.from(form.querySelectorAll("[name=cell]:checked"));
      ticked = ticked.filter((box) => box.checked).concat(now.filter((box) => !ticked.includes(box)));
      ticked.splice(0, Math.max(0, ticked.length - 2)).forEach((box) => (box.checked = false));
      document.getElementById("berth-compare-cells").disabled = ticked.length < 2;
    };
    form.addEventListener("change", update);
    window.addEventListener("pageshow", update);
    update();
  }

  function follow(log) {
    const again = () => setTimeout(() => follow(log), 1000);
    fetch("log?id=" + encodeURIComponent(log.dataset.follow))
      .then((response) => response.json())
      .then((task) => {
        if (!task.running) {
          location.reload();
          return;
        }
        if (log.textContent !== task.log) {
          log.textContent = task.log;
        }
        again();
      })
      .catch(again);
  }
});
