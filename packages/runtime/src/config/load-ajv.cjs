// CommonJS, because only `require` is at once lazy, synchronous and visible to bundlers.
module.exports = () => require('ajv').Ajv;
