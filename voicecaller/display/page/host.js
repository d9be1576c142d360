// What only the host's page loads. Each tool adds itself to the Host menu, in this order.

import "./host-tools.js";
import "./decks.js";
import "./cards.js";
import "./record.js";
