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
  <!-- Error Prone asks that a future which is dropped on purpose be given this name. -->
  <Match>
    <Bug pattern="DLS_DEAD_LOCAL_STORE" />
    <Local name="unused" />
  </Match>
  <!-- Flags that are accepted for compatibility, and have no effect. -->
  <Match>
    <Bug pattern="URF_UNREAD_FIELD" />
    <Package name="~io\.jenkins\.plugins\.berth\.cli.*" />
    <Field name="~ignored|withoutEffect|installMode|installSetting" />
  </Match>
  <!-- It takes the seeded generator of a property test, which is used many times, for one that is used once. -->
  <Match>
    <Bug pattern="DMI_RANDOM_USED_ONLY_ONCE" />
    <Class name="~.*(Test|Generator)" />
  </Match>
</FindBugsFilter>
