// Jenkins adds its crumb to every form. Keep it out of addresses that people pass on.
document.addEventListener("formdata", (event) => {
  if (event.target.method === "get" && event.target.matches(".berth-form, .berth-search")) {
    event.formData.delete(document.head.dataset.crumbHeader);
  }
});
