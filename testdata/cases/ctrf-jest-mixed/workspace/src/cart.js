exports.total = (lines) => lines.reduce((sum, line) => sum + line.price.cents, 0)
