"""Builds libtween from the checkout that holds this file: `conan create packaging/conan`. Rust must be installed."""

import re
from pathlib import Path

from conan import ConanFile
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout
from conan.tools.files import copy, rmdir

# Cargo reads a manifest only if the benchmark that it names is there.
SOURCES = ["CMakeLists.txt", "Cargo.*", "build.rs", "LICENSE", "THIRD-PARTY-NOTICES.txt"]
SOURCES += [".cargo/*", "benches/*", "cmake/*", "include/*", "src/*"]


class Libtween(ConanFile):
    name = "libtween"
    description = "A tween and timeline engine for games, behind a C ABI"
    license = "MIT"
    topics = ("animation", "easing", "timeline", "tween")
    package_type = "library"
    languages = "C"
    settings = "os", "arch", "compiler", "build_type"
    options = {"shared": [True, False]}
    default_options = {"shared": False}

    @property
    def _checkout(self) -> Path:
        return Path(self.recipe_folder).parents[1]

    def set_version(self) -> None:
        manifest = (self._checkout / "Cargo.toml").read_text(encoding="utf-8")
        self.version = re.findall(r'^version = "(.+)"', manifest, re.MULTILINE)[0]

    def export_sources(self) -> None:
        for pattern in SOURCES:
            copy(self, pattern, self._checkout, self.export_sources_folder, excludes=("target", "bindings"))

    def config_options(self) -> None:
        if self.settings.os in ("iOS", "Emscripten"):
            del self.options.shared
            self.package_type = "static-library"

    def package_id(self) -> None:
        # The library is always optimised.
        del self.info.settings.build_type

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        shared = bool(self.options.get_safe("shared"))
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables.update(TWEEN_SHARED=shared, TWEEN_STATIC=not shared, CMAKE_INSTALL_DOCDIR="licenses")
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()
        rmdir(self, Path(self.package_folder, "lib", "cmake"))

    def package_info(self) -> None:
        # The build has asked rustc for the system's libraries, and listed them after ours.
        pkg_config = Path(self.package_folder, "lib", "pkgconfig", "tween.pc").read_text(encoding="utf-8")
        _directory, own, *system = re.findall(r"^Libs: (.+)", pkg_config, re.MULTILINE)[0].split()
        self.cpp_info.libs = [own.removeprefix("-l")]
        self.cpp_info.system_libs = [library.removeprefix("-l").removesuffix(".lib") for library in system]
        self.cpp_info.set_property("cmake_file_name", "tween")
        self.cpp_info.set_property("cmake_target_name", "tween::tween")
        self.cpp_info.set_property("pkg_config_name", "tween")
