<?xml version="1.0" encoding="UTF-8"?>
<FindBugsFilter>
  <!-- NullAway checks nullness in the source and understands JSpecify; tests are exempt from null checks. -->
  <Match>
    <Bug pattern="NP_NULL_ON_SOME_PATH_FROM_RETURN_VALUE" />
  </Match>
  <!-- Output is the same on every platform, as Helm's is. -->
  <Match>
    <Bug pattern="VA_FORMAT_STRING_USES_NEWLINE" />
  </Match>
</FindBugsFilter>
