// Each module draws its own part of the page from `state`, and sends its own requests.
// The screens come first, since what is hidden can take no focus.

import './screens.js';
import './play.js';
import './aids.js';
import './answers.js';
import './games.js';
import './scores.js';
import './account.js';
import './join.js';
import './invite.js';
import './clock.js';
import './people.js';
import './chat.js';
import './results.js';
import './host.js';
import './projector.js';
import { connect } from './socket.js';

connect();
