// Each module draws its own part of the page from `state`, and sends its own requests.
// The screens, answers and keys come first, since the play card gives them the focus.

import './screens.js';
import './answers.js';
import './keys.js';
import './play.js';
import './number-line.js';
import './aids.js';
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
import './homework-answers.js';
import './projector.js';
import { connect } from './socket.js';
import { askOtherTabs } from './tabs.js';

askOtherTabs().then(connect);
