// Node's strict assertions, from their port to browsers.
import assert from 'assert';

export default assert.strict;
