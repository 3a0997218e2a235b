// Each module draws its own part of the page from `state`, and sends its own requests.
// The screens, answers and keys come first, since the play card gives them the focus.

import './core/screens.js';
import './play/answers.js';
import './play/keys.js';
import './play/play.js';
import './play/number-line.js';
import './play/aids.js';
import './play/games.js';
import './play/daily.js';
import './account/scores.js';
import './account/account.js';
import './room/join.js';
import './room/invite.js';
import './room/clock.js';
import './room/people.js';
import './room/rivals.js';
import './room/knockers.js';
import './room/chat.js';
import './room/results.js';
import './teacher/host.js';
import './teacher/own-puzzles.js';
import './class/slip.js';
import './class/own-classes.js';
import './spelling/dictation.js';
import './spelling/practice.js';
import { connect } from './core/socket.js';
import { shownCode } from './core/storage.js';
import { askOtherTabs } from './core/tabs.js';

(shownCode === null ? askOtherTabs() : import('./projector/projector.js')).then(connect);
