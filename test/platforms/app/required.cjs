module.exports = {
  main: require("elephant-lwc"),
  js: require("elephant-lwc/js"),
  keyring: require("elephant-lwc/keyring"),
  packed: require("elephant-lwc/packed"),
  passphrase: require("elephant-lwc/passphrase"),
  pool: require("elephant-lwc/pool"),
  research: require("elephant-lwc/research"),
  researchJs: require("elephant-lwc/research/js"),
  stream: require("elephant-lwc/stream"),
};
