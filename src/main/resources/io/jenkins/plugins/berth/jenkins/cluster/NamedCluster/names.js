// Tells the check of each cluster's name what the form's other clusters are called.
(function () {
  function shareNames() {
    const fields = Array.from(document.querySelectorAll("input.berth-cluster-name"));
    for (const field of fields) {
      const others = field.closest(".jenkins-form-item").querySelector(".berth-other-names");
      const names = fields
        .filter((other) => other !== field)
        .map((other) => other.value.trim())
        .join("\n");
      if (others.value !== names) {
        others.value = names;
        others.dispatchEvent(new Event("change"));
      }
    }
  }

  Behaviour.specify("input.berth-cluster-name", "berth-cluster-name", -100, function (field) {
    field.addEventListener("change", shareNames);
    shareNames();
  });
})();
