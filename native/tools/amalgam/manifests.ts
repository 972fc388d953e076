/** What makes the amalgamation's folder a library of Arduino, PlatformIO, Zephyr and ESP-IDF. */
import type { Switch } from "./switches.js";

type Files = Record<string, string>;

const NAME = "elephant-lwc";
const AUTHORS = "The elephant-lwc authors";
const SUMMARY = "Lightweight authenticated encryption: Ascon, Elephant and Xoodyak.";

/** Each is defined only if it is chosen, so that the library's own default holds otherwise. */
const SETTINGS = {
  LWC_SIZE_PROFILE: "The least flash and stack: one block at a time",
  LWC_PORTABLE: "No vector or assembly kernels",
};
const ARM_SETTINGS = { LWC_RESERVES_R9: "Never touch r9 on Cortex-M" };

const linesOf = (...lines: readonly string[]): string => `${lines.join("\n").trimEnd()}\n`;

function kconfig(switches: readonly Switch[], settings: Files, indent: string): string[] {
  const option = (macro: string, prompt: string, isOn: boolean): string[] => [
    `config ${macro}`,
    `${indent}bool "${prompt}"`,
    ...(isOn ? [`${indent}default y`] : []),
    "",
  ];
  return [
    ...Object.entries(settings).flatMap(([macro, prompt]) => option(macro, prompt, false)),
    ...switches.flatMap(({ macro, id, isResearch }) =>
      option(macro, `lwc_${id}${isResearch ? ", which is not for new data" : ""}`, !isResearch),
    ),
  ];
}

/** `define` and `option` begin the commands that give the source a macro and a flag. */
function flags(
  switches: readonly Switch[],
  settings: Files,
  define: string,
  option: string,
): string[] {
  return [
    "foreach(macro",
    ...[...Object.keys(settings), ...switches.map(({ macro }) => macro)].map(
      (each) => `        ${each}`,
    ),
    ")",
    `  if(CONFIG_\${macro})`,
    `    ${define}\${macro}=1)`,
    "  endif()",
    "endforeach()",
    `${define}LWC_WITH_ALL=0)`,
    "# Scheduling before register allocation makes GCC spill the state.",
    `${option}$<$<C_COMPILER_ID:GNU>:-fno-schedule-insns>)`,
  ];
}

function arduino(version: string): Files {
  const properties = {
    name: NAME,
    version,
    author: AUTHORS,
    maintainer: AUTHORS,
    sentence: SUMMARY,
    paragraph: "With hashes, streams and keyrings. It allocates nothing.",
    category: "Data Processing",
    url: "",
    architectures: "*",
    includes: "lwc.h",
  };
  return {
    "library.properties": linesOf(...Object.entries(properties).map((pair) => pair.join("="))),
  };
}

function platformIo(version: string): Files {
  const manifest = {
    name: NAME,
    version,
    description: SUMMARY,
    keywords: ["aead", "encryption", "ascon", "elephant", "xoodyak"],
    authors: [{ name: AUTHORS }],
    license: "MIT",
    frameworks: "*",
    platforms: "*",
    headers: "lwc.h",
  };
  return { "library.json": linesOf(JSON.stringify(manifest, undefined, 2)) };
}

function zephyr(switches: readonly Switch[]): Files {
  const settings = { ...SETTINGS, ...ARM_SETTINGS };
  return {
    "zephyr/module.yml": linesOf(
      `name: ${NAME}`,
      "build:",
      "  cmake: zephyr",
      "  kconfig: zephyr/Kconfig",
    ),
    "zephyr/Kconfig": linesOf(
      ...["menuconfig LWC", '\tbool "Lightweight authenticated encryption"', "", "if LWC", ""],
      ...kconfig(switches, settings, "\t"),
      "endif # LWC",
    ),
    "zephyr/CMakeLists.txt": linesOf(
      ...["if(NOT CONFIG_LWC)", "  return()", "endif()", ""],
      "zephyr_library_named(lwc)",
      "zephyr_library_sources(../src/lwc.c)",
      "zephyr_include_directories(../src)",
      ...flags(
        switches,
        settings,
        "zephyr_library_compile_definitions(",
        "zephyr_library_compile_options(",
      ),
    ),
  };
}

function espIdf(version: string, switches: readonly Switch[]): Files {
  const options = kconfig(switches, SETTINGS, "    ").map((line) => line && `    ${line}`);
  const on = (command: string): string => `${command}(\${COMPONENT_LIB} PRIVATE `;
  return {
    "idf_component.yml": linesOf(
      `version: "${version}"`,
      `description: "${SUMMARY}"`,
      "license: MIT",
    ),
    Kconfig: linesOf('menu "Lightweight authenticated encryption"', "", ...options, "endmenu"),
    "CMakeLists.txt": linesOf(
      'idf_component_register(SRCS "src/lwc.c" INCLUDE_DIRS "src")',
      ...flags(switches, SETTINGS, on("target_compile_definitions"), on("target_compile_options")),
    ),
  };
}

export function manifests(version: string, switches: readonly Switch[]): Files {
  return {
    ...arduino(version),
    ...platformIo(version),
    ...zephyr(switches),
    ...espIdf(version, switches),
  };
}
