# Sourced by ./check and benchmarks/run. The folder names are those that the tests' Program enum looks in.
test_tools=${XDG_CACHE_HOME:-$HOME/.cache}/berth/test-tools

install_test_tool() {
  local folder=$test_tools/$1 program=$2 package=$3 installer
  [ ! -x "$folder/bin/$program" ] || return 0
  if ! installer=$(command -v micromamba || command -v conda); then
    echo "Cannot install $package without micromamba or conda; what needs it will be skipped." >&2
    return 0
  fi
  echo "Installing $package into $folder" >&2
  rm -rf "$folder"
  "$installer" create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$package" >&2 ||
    echo "Could not install $package; what needs it will be skipped." >&2
}

install_test_tools() {
  mkdir -p "$test_tools"
  install_test_tool helm-4.2.0 helm kubernetes-helm=4.2.0
  install_test_tool helm-3.19.0 helm kubernetes-helm=3.19.0
  install_test_tool mongodb mongod mongodb=8
  install_test_tool helmfile-1.5.2 helmfile helmfile=1.5.2
  install_test_tool kustomize-5.8.1 kustomize kustomize=5.8.1
  install_test_tool sops-3.13.1 sops go-sops=3.13.1
  install_test_tool age-1.3.1 age-keygen age=1.3.1
}
