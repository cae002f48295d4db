// `require` is the one way to load a package both lazily and synchronously.
module.exports = () => ({ Ajv: require('ajv'), formats: require('ajv-formats/dist/formats.js').fullFormats });
