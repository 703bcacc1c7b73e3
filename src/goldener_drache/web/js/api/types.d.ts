// Generated from the Python types by `python -m scripts.page_types`. Do not edit.

export type Calls = {
  abandon: {
    args: {
      table: string;
      seat?: number | null;
    };
    answer: Done;
  };
  about: {
    args: {
    };
    answer: About;
  };
  act: {
    args: {
      table: string;
      seat: number;
      step: number;
      action: string;
      then?: Array<string> | null;
    };
    answer: Done;
  };
  add_board: {
    args: {
      name: string;
      rows: Array<string>;
      board?: string | null;
    };
    answer: BoardId;
  };
  add_player: {
    args: {
      name: string;
      dragon?: number | null;
      hide_numbers?: boolean;
      player?: string | null;
    };
    answer: Profile;
  };
  advice: {
    args: {
      game: GameRequestSent;
    };
    answer: AdviceDocument;
  };
  answer_pairing: {
    args: {
      pairing: string;
      agree: boolean;
    };
    answer: PairingDocument;
  };
  answer_request: {
    args: {
      table: string;
      request: number;
      approve: boolean;
    };
    answer: Done;
  };
  ask_for_seat: {
    args: {
      table: string;
      seat: number;
    };
    answer: Done;
  };
  backup: {
    args: {
      more_keys?: Array<string> | null;
      progress?: Record<string, any> | null;
      utc_offset?: number | null;
    };
    answer: TextFile;
  };
  backup_progress: {
    args: {
    };
    answer: BackupProgress;
  };
  begin_step: {
    args: {
    };
    answer: TextFile;
  };
  bring_players: {
    args: {
      key: string;
    };
    answer: Brought;
  };
  bring_results: {
    args: {
      key: string;
    };
    answer: Brought;
  };
  check_board: {
    args: {
      rows: Array<string>;
    };
    answer: Faults;
  };
  check_link: {
    args: {
      table: string;
      secret: string;
    };
    answer: LinkedSeat;
  };
  claim: {
    args: {
      table: string;
      secret: string;
    };
    answer: Seated;
  };
  come_back: {
    args: {
      table: string;
      seat: number;
    };
    answer: Done;
  };
  create_table: {
    args: {
      seats: Array<NewSeatSent>;
      board?: string | null;
      board_name?: string | null;
      round_limit?: number;
      options?: OptionsSent | null;
      actions?: Array<string> | null;
      fewer_questions?: boolean;
      pace?: "live" | "slow";
      days?: number | null;
    };
    answer: NewTable;
  };
  delete_board: {
    args: {
      board: string;
    };
    answer: BoardId;
  };
  delete_copy: {
    args: {
      partner: string;
    };
    answer: Copy;
  };
  delete_player: {
    args: {
      player: string;
    };
    answer: Deleted;
  };
  delete_table: {
    args: {
      table: string;
      seat?: number | null;
    };
    answer: Deleted;
  };
  edit_player: {
    args: {
      player: string;
      name?: string | null;
      dragon?: number | null;
      hide_numbers?: boolean | null;
    };
    answer: Profile;
  };
  enter_code: {
    args: {
      table: string;
      code: string;
    };
    answer: Seated;
  };
  enter_pairing: {
    args: {
      code: string;
      kind: DeviceKindSent;
    };
    answer: PairingDocument;
  };
  finish_step: {
    args: {
      file: Blob;
    };
    answer: Stepped;
  };
  free_seat: {
    args: {
      table: string;
      seat: number;
    };
    answer: Done;
  };
  health: {
    args: {
    };
    answer: Health;
  };
  hint: {
    args: {
      table: string;
      seat: number;
    };
    answer: HintDocument;
  };
  invitation: {
    args: {
      table: string;
    };
    answer: Invitation;
  };
  join: {
    args: {
      table: string;
      name?: string | null;
      player?: string | null;
    };
    answer: Seated;
  };
  join_players: {
    args: {
      player: string;
      other: string;
    };
    answer: Profile;
  };
  keep_copy: {
    args: {
    };
    answer: Copy;
  };
  keep_missed_wins: {
    args: {
      table: string;
    };
    answer: KeptPuzzles;
  };
  lesson: {
    args: {
      game: GameRequestSent;
      index: number;
      tried?: string | null;
      level?: string | null;
    };
    answer: ActedLesson;
  };
  let_network_in: {
    args: {
      address?: string | null;
    };
    answer: Network;
  };
  my_boards: {
    args: {
    };
    answer: OwnBoards;
  };
  my_devices: {
    args: {
    };
    answer: DeviceList;
  };
  my_players: {
    args: {
    };
    answer: OwnPlayers;
  };
  my_tables: {
    args: {
      before?: string | null;
    };
    answer: TableList;
  };
  network: {
    args: {
    };
    answer: Network;
  };
  next_puzzle: {
    args: {
      player?: string | null;
      kind?: "win this turn" | "win next turn" | "defend" | null;
      theme?: "stones" | "blocks" | "forcing" | "storm" | "lightning" | "threat_overlooked" | "gold_in_reach" | "blocked_stone" | "blocks_rival" | "stranded" | "strands_rival" | "sheltered" | "forced_move" | "forces_rival" | "stone_handed_over" | "stone_taken" | "stone_wasted" | "push_missed" | "lightning_drawn" | "lightning_wasted" | "lightning_missed" | "storm_early" | "storm_missed" | "path_to_gold" | "path_left_open" | "open_spot" | "tight_spot" | "rival_helped" | "lightning_needed" | null;
      easiest?: boolean;
      after?: string | null;
    };
    answer: NextPuzzle;
  };
  notification_key: {
    args: {
    };
    answer: NotificationKey;
  };
  offer_pairing: {
    args: {
      kind: DeviceKindSent;
    };
    answer: DeviceOffer;
  };
  open_draft: {
    args: {
      file: Blob;
    };
    answer: BoardFile;
  };
  open_puzzle: {
    args: {
      puzzle: string;
      player?: string | null;
    };
    answer: PuzzleDocument;
  };
  open_record: {
    args: {
      file: Blob;
    };
    answer: Replay;
  };
  outcome: {
    args: {
      table: string;
    };
    answer: Outcomes;
  };
  own_bots: {
    args: {
    };
    answer: OwnBots;
  };
  own_player: {
    args: {
      player?: string | null;
    };
    answer: Profile;
  };
  pack_table: {
    args: {
      players: Array<string>;
      table?: string | null;
    };
    answer: TextFile;
  };
  pick_dragon: {
    args: {
      table: string;
      seat: number;
      dragon: number;
    };
    answer: Done;
  };
  position: {
    args: {
      game: GameRequestSent;
      viewer?: 1 | 2 | 3 | 4 | 5 | "all" | null;
      after?: number;
    };
    answer: Study;
  };
  prepare_table: {
    args: {
      file: Blob;
    };
    answer: Prepared;
  };
  preview: {
    args: {
      table: string;
      seat: number;
      actions: Array<string>;
    };
    answer: Study;
  };
  preview_start: {
    args: {
      table: string;
      seat: number;
      action: string;
      revision?: number;
    };
    answer: FirstFlight;
  };
  puzzle_nudge: {
    args: {
      puzzle: string;
      actions: Array<string>;
      date: string;
      player?: string | null;
    };
    answer: PuzzleNudge;
  };
  puzzle_solution: {
    args: {
      puzzle: string;
      actions: Array<string>;
      date: string;
      player?: string | null;
    };
    answer: PuzzleSolution;
  };
  puzzles_overview: {
    args: {
      date: string;
      player?: string | null;
    };
    answer: PuzzlesOverview;
  };
  read_board: {
    args: {
      file: Blob;
    };
    answer: BoardFile;
  };
  read_code: {
    args: {
      code: string;
    };
    answer: Meaning;
  };
  read_pairing: {
    args: {
      pairing: string;
    };
    answer: PairingDocument;
  };
  read_table: {
    args: {
      table: string;
      seat?: number | null;
      screen?: boolean;
      after?: number;
      polling?: boolean;
    };
    answer: TableDocument;
  };
  record: {
    args: {
      table: string;
      utc_offset?: number | null;
    };
    answer: TextFile;
  };
  rematch: {
    args: {
      table: string;
      shift?: boolean;
    };
    answer: Rematch;
  };
  replace_board: {
    args: {
      board: string;
      name: string;
      rows: Array<string>;
      expected?: DrawingSent | null;
    };
    answer: BoardId;
  };
  replay: {
    args: {
      table: string;
    };
    answer: Replay;
  };
  resend: {
    args: {
      table: string;
      seat: number;
      step: number;
      then: Array<string>;
    };
    answer: Done;
  };
  resign: {
    args: {
      table: string;
      seat: number;
    };
    answer: Done;
  };
  restore: {
    args: {
      file: Blob;
    };
    answer: Restored;
  };
  review: {
    args: {
      game: GameRequestSent;
      stood_in?: Array<number> | null;
      start?: number;
      highlights?: Highlights | null;
    };
    answer: ReviewSliceDocument;
  };
  seat_bot: {
    args: {
      table: string;
      seat: number;
      level?: string;
      once?: boolean;
    };
    answer: Done;
  };
  seat_code: {
    args: {
      table: string;
    };
    answer: SeatCode;
  };
  seat_link: {
    args: {
      table: string;
      seat: number;
      host?: boolean;
    };
    answer: Link;
  };
  set_standing: {
    args: {
      table: string;
      seat: number;
      answer: "ask" | "never" | "gains" | "hurts" | "stop" | "stop_late";
    };
    answer: Done;
  };
  shipped_boards: {
    args: {
    };
    answer: ShippedBoards;
  };
  shut_network_out: {
    args: {
    };
    answer: Network;
  };
  start_match: {
    args: {
      player?: string | null;
      level?: string | null;
      dragon?: number | null;
      board?: string | null;
      board_name?: string | null;
      options?: OptionsSent | null;
      fewer_questions?: boolean;
    };
    answer: NewMatch;
  };
  subscribe: {
    args: {
      subscription: SubscriptionSent;
    };
    answer: Subscribed;
  };
  suggest_start: {
    args: {
      table: string;
      seat: number;
    };
    answer: Suggestion;
  };
  take_device_off: {
    args: {
      device: string;
    };
    answer: DeviceList;
  };
  take_step: {
    args: {
      file: Blob;
    };
    answer: TextFile;
  };
  trial: {
    args: {
      rows: Array<string>;
      players: number;
      games: number;
      tally?: TallyDocument | null;
    };
    answer: Trial;
  };
  try_puzzle: {
    args: {
      puzzle: string;
      actions: Array<string>;
      date: string;
      player?: string | null;
    };
    answer: PuzzleAnswer;
  };
  undo: {
    args: {
      table: string;
      seat: number;
      step: number;
    };
    answer: Done;
  };
  unnotified: {
    args: {
      table: string;
    };
    answer: Unnotified;
  };
  unsubscribe: {
    args: {
    };
    answer: Subscribed;
  };
  whereabouts: {
    args: {
      table: string;
    };
    answer: Whereabouts;
  };
};

export type About = {
  has_engine: boolean;
};

export type ActedLesson = {
  index: number;
  seat: number;
  action: string;
  right: boolean;
  good: Array<string>;
  ideas: Array<IdeaDocument>;
  depth: "this turn" | "next turn" | "any" | null;
  has_reason: boolean;
  position: PositionDocument;
  better: ActedLine;
  worse: ActedLine | null;
};

export type ActedLine = {
  action: string;
  chance: number;
  proven: "win" | "loss" | null;
  turns: number | null;
  winner: number | null;
  unseen: boolean;
  events: Array<GameEvent>;
};

export type AdviceDocument = {
  seat: number;
  chances: Array<number>;
  best: string;
  reasons: Array<ReasonDocument>;
  plan: Array<PlannedDocument>;
  choices: Array<JudgedDocument>;
};

export type BackupProgress = {
  is_running: boolean;
  share: number;
  tables: number | null;
  tables_done: number;
};

export type BoardDocument = {
  name: string | null;
  rows: Array<string>;
};

export type BoardFile = {
  name: string;
  rows: Array<string>;
};

export type BoardId = {
  id: string;
};

export type Brought = {
  results: number;
};

export type CardsDocument = {
  storms: number;
  lightning: number;
};

export type Choice = {
  dragon: number;
  source: string;
  target: string | null;
  gold: boolean;
  flights: [number, number] | null;
  action: string;
  refusal: RefusalDocument | null;
};

export type Copy = {
  is_kept: boolean;
};

export type DamagedTable = {
  id: string;
  updated: string;
  played: string;
  damaged: true;
};

export type DecisionDocument = {
  seat: number;
  chances: Array<number>;
  best: string;
  reasons: Array<ReasonDocument>;
  plan: Array<PlannedDocument>;
  choices: Array<JudgedDocument>;
  index: number;
  round: number;
  action: string;
  kind: "forced" | "proven win" | "missed win" | "mistake" | "sound";
  cost: number;
  stood_in: boolean;
};

export type Deleted = {
  id: string;
};

export type DeviceKind = {
  make: "iphone" | "ipad" | "android" | "mac" | "windows" | "computer";
  is_installed: boolean;
};

export type DeviceKindSent = {
  make: "iphone" | "ipad" | "android" | "mac" | "windows" | "computer";
  is_installed?: boolean;
};

export type DeviceList = {
  devices: Array<ListedDevice>;
};

export type DeviceOffer = {
  url: string;
  qr: string;
  reachable: boolean;
  code: string;
  pairing: PairingDocument;
};

export type Done = {
  version: number;
  step: number;
};

export type DrawingSent = {
  name: string;
  rows: Array<string>;
};

export type Fault = {
  code: string;
  params: Record<string, any>;
  message: string;
  fields: Array<string>;
};

export type Faults = {
  faults: Array<Fault>;
};

export type Find = {
  index: number;
  seat: number;
  gain: number;
};

export type FirstFlight = {
  hops: Array<Hop>;
  nearer: number;
};

export type FormerDocument = {
  name: string | null;
  how: "moved" | "removed" | "replaced";
  is_you: boolean;
  can_return: boolean;
};

export type GameEvent = {
  n: number;
  index: number;
  kind: "start" | "storm" | "pass" | "lay" | "veto" | "fly";
  seat: number;
  action: string;
  round: number;
  mover: number | null;
  dragon: number | null;
  stone: StoneDocument | null;
  source: string | null;
  target: string | null;
  flights: [number, number] | null;
  freed: StoneDocument | null;
  by: "person" | "bot" | "timer" | "standing";
  undone: boolean;
  then: TurnDocument;
  seats?: Array<SeatDocument>;
};

export type GameRequestSent = {
  players: number;
  actions?: Array<string>;
  board?: string | null;
  round_limit?: number;
  cards?: Array<CardsDocument> | null;
  memory_aid?: boolean;
  open_holders?: Array<number>;
};

export type Health = {
  status: "ok";
  tables_in_memory: number;
  sockets: number;
};

export type Highlights = {
  moments: Array<Moment>;
  winning: Array<number>;
  finds: Array<Find>;
};

export type HintDocument = {
  seat: number;
  chances: Array<number>;
  best: string;
  reasons: Array<ReasonDocument>;
  plan: Array<PlannedDocument>;
  choices: Array<JudgedDocument>;
  step: number;
};

export type Hop = {
  source: string;
  wind: Wind;
  blocked: boolean;
};

export type IdeaDocument = {
  code: "threat_overlooked" | "gold_in_reach" | "blocked_stone" | "blocks_rival" | "stranded" | "strands_rival" | "sheltered" | "forced_move" | "forces_rival" | "stone_handed_over" | "stone_taken" | "stone_wasted" | "push_missed" | "lightning_drawn" | "lightning_wasted" | "lightning_missed" | "storm_early" | "storm_missed" | "path_to_gold" | "path_left_open" | "open_spot" | "tight_spot" | "rival_helped" | "lightning_needed";
  params: IdeaParams;
  line: "better" | "worse";
  step: number;
  fields: Array<string>;
  stone: number | null;
};

export type IdeaParams = {
  seat?: number;
  dragon?: number;
  wind?: Wind;
  obstacle?: "volcano" | "dragon" | "edge";
};

export type Invitation = {
  url: string;
  qr: string;
  reachable: boolean;
  code: string | null;
};

export type JudgedDocument = {
  seat: number;
  action: string;
  dragon: number | null;
  wind: Wind | null;
  source: string | null;
  target: string | null;
  chance: number;
  proven: "win" | "loss" | null;
};

export type KeptPuzzle = {
  id: string;
  player: string;
  index: number;
  solved: boolean;
};

export type KeptPuzzles = {
  puzzles: Array<KeptPuzzle>;
};

export type KindCount = {
  solved: number;
  total: number;
  kind: "win this turn" | "win next turn" | "defend";
};

export type LastStreak = {
  until: string;
  days: number;
};

export type LevelScore = {
  level: string;
  won: number;
  lost: number;
};

export type Link = {
  url: string;
  qr: string;
  reachable: boolean;
};

export type LinkedSeat = {
  seat: number;
  name: string | null;
  look: number;
  table: string;
  host: boolean;
  held: Array<Sitter>;
};

export type ListedDevice = {
  id: string;
  kind: DeviceKind;
  since: number;
  is_this: boolean;
  is_server: boolean;
};

export type ListedPuzzle = {
  id: string;
  kind: "win this turn" | "win next turn" | "defend";
  players: number;
  solved: boolean;
};

export type ListedSeat = {
  name: string | null;
  kind: "human" | "open" | "bot";
  level: string | null;
  dragon: number;
  player: string | null;
  resigned: boolean;
};

export type ListedTable = {
  id: string;
  updated: string;
  played: string;
  damaged: false;
  seats: Array<ListedSeat>;
  holds: Array<number>;
  is_host: boolean;
  your_turn: boolean;
  phase: "setup" | "play" | "over";
  round: number;
  winner: number | null;
  ending: "gold" | "round_limit" | "resigned" | "abandoned" | null;
  board_name: string | null;
  pace: "live" | "slow";
  days: number | null;
  deadline: string | null;
  awaits: Array<number>;
};

export type Match = {
  level: string;
  starts: boolean;
  without_cards: boolean;
};

export type Meaning = {
  kind: "invitation" | "seat" | "device";
  table: string | null;
};

export type Moment = {
  index: number;
  seat: number;
  kind: "forced" | "proven win" | "missed win" | "mistake" | "sound";
  cost: number;
};

export type NamedBoard = {
  id: string;
  name: string;
  rows: Array<string>;
};

export type Network = {
  is_owner: boolean;
  can_switch: boolean;
  is_let_in: boolean;
  addresses: Array<string>;
};

export type NewMatch = {
  id: string;
  token: string;
  player: Profile;
};

export type NewSeatSent = {
  kind: "human" | "open" | "bot";
  name?: string | null;
  level?: string | null;
  dragon?: number | null;
  player?: string | null;
  storms?: number;
  lightning?: number;
  hints?: boolean;
  open_holder?: boolean;
};

export type NewTable = {
  id: string;
  token: string;
};

export type NextPuzzle = {
  id: string | null;
};

export type NextStone = {
  wind: Wind;
  blocked: boolean;
  blocked_now: boolean;
};

export type Notice = {
  level?: string;
  by_host?: boolean;
  once?: boolean;
  fault?: "error" | "slow" | "illegal" | "gone" | null;
  back_to?: number;
  winner?: number | null;
  ending?: "gold" | "round_limit" | "resigned" | "abandoned";
  n: number;
  kind: "joined" | "freed" | "bot_seated" | "stand_in" | "returned" | "replaced" | "ready" | "hint" | "undo" | "resigned" | "abandoned" | "end" | "rematch";
  seat: number | null;
};

export type NotificationKey = {
  key: string;
};

export type Options = {
  memory_aid: boolean;
  open_holders: boolean;
  hints: boolean | null;
  lightning_seconds: number | null;
  turn_seconds: number | null;
  as_in_box: boolean;
};

export type OptionsSent = {
  memory_aid?: boolean;
  open_holders?: boolean;
  hints?: boolean | null;
  lightning_seconds?: number | null;
  turn_seconds?: number | null;
  as_in_box?: boolean;
};

export type OtherDevice = {
  kind: DeviceKind;
  players: Array<ShownPlayer>;
};

export type Outcomes = {
  players: Array<PlayerOutcome>;
};

export type OwnBoards = {
  boards: Array<NamedBoard>;
  damaged: Array<string>;
};

export type OwnBots = {
  names: Array<string>;
};

export type OwnPlayers = {
  players: Array<PlayerDocument>;
};

export type OwnPuzzle = {
  id: string;
  kind: "win this turn" | "win next turn" | "defend";
  players: number;
  solved: boolean;
  when: string;
};

export type PairingDocument = {
  id: string;
  state: "waiting" | "asking" | "joined" | "declined" | "expired";
  seconds: number;
  agrees: boolean;
  other: OtherDevice | null;
};

export type PastPuzzle = {
  id: string;
  kind: "win this turn" | "win next turn" | "defend";
  players: number;
  solved: boolean;
  date: string;
};

export type PlannedDocument = {
  seat: number;
  action: string;
  dragon: number | null;
  wind: Wind | null;
  source: string | null;
  target: string | null;
};

export type PlayerDocument = {
  id: string;
  name: string | null;
  dragon: number;
  hide_numbers: boolean;
  former_ids: Array<string>;
  namesake: string | null;
  rating: number;
  is_guess: boolean;
  history: Array<number>;
  played: number;
  won: number;
  opponents: Array<LevelScore>;
  head_to_head: Array<PlayerScore>;
  beaten: Array<string>;
  left: Array<string>;
  next_match: Match;
  puzzles: number;
  best_streak: number;
  last_streak: LastStreak | null;
};

export type PlayerOutcome = {
  seat: number;
  player: PlayerDocument;
  outcome: "won" | "lost" | "undecided" | null;
  before: number;
  after: number;
  unrated: "undecided" | "own_board" | "handicap" | "helped" | "rival_helped" | "guests" | "unfinished" | "absent" | "from_position" | "counted_before" | null;
  newly_beaten: Array<string>;
};

export type PlayerScore = {
  player: string;
  won: number;
  lost: number;
};

export type PositionDocument = {
  phase: "setup" | "play" | "over";
  round: number;
  to_act: number | null;
  mover: number | null;
  moves_left: number;
  stormed: boolean;
  front: Wind | null;
  question: Question | null;
  players: number;
  board: BoardDocument;
  round_limit: number;
  cards: Array<CardsDocument>;
  winner: number | null;
  is_over: boolean;
  viewer: number | null;
  acting: number | null;
  legal_actions: Array<string>;
  choices: Array<Choice>;
  refusals: Partial<Record<"pass" | "storm", RefusalDocument>>;
  seats: Array<SeatDocument>;
};

export type Prepared = {
  players: number;
};

export type Profile = {
  id: string;
  name: string | null;
  dragon: number;
  hide_numbers: boolean;
};

export type PuzzleAnswer = {
  events: Array<GameEvent>;
  position: PositionDocument;
  verdict: "right" | "solved" | "wrong";
  why: "rival_wins" | "vetoed" | "no_win" | null;
  ideas: Array<IdeaDocument>;
  trick: TrickDocument | null;
  progress: PuzzleProgress | null;
};

export type PuzzleDocument = {
  id: string;
  kind: "win this turn" | "win next turn" | "defend";
  players: number;
  solved: boolean;
  seat: number;
  rating: number | null;
  difficulty: number | null;
  own: boolean;
  is_back: boolean;
  position: PositionDocument;
};

export type PuzzleNudge = {
  idea: "threat_overlooked" | "gold_in_reach" | "blocked_stone" | "blocks_rival" | "stranded" | "strands_rival" | "sheltered" | "forced_move" | "forces_rival" | "stone_handed_over" | "stone_taken" | "stone_wasted" | "push_missed" | "lightning_drawn" | "lightning_wasted" | "lightning_missed" | "storm_early" | "storm_missed" | "path_to_gold" | "path_left_open" | "open_spot" | "tight_spot" | "rival_helped" | "lightning_needed" | null;
  fields: Array<string>;
  stone: number | null;
  progress: PuzzleProgress;
};

export type PuzzleProgress = {
  player: Profile;
  first_try: boolean;
  is_beginner: boolean;
  before: number;
  after: number;
  solved: number;
  daily: boolean;
  streak: number;
};

export type PuzzleSolution = {
  actions: Array<string>;
  progress: PuzzleProgress;
};

export type PuzzlesOverview = {
  solved: number;
  total: number;
  player: Profile | null;
  strength: number;
  is_beginner: boolean;
  first_try: number;
  streak: number;
  best_streak: number;
  daily: ListedPuzzle;
  past: Array<PastPuzzle>;
  kinds: Array<KindCount>;
  themes: Array<ThemeCount>;
  own: Array<OwnPuzzle>;
};

export type Question = {
  dragon: number;
  source: string;
  target: string | null;
  gold: boolean;
  flights: [number, number] | null;
  wind: Wind;
  way: "further" | "level" | "nearer";
  next_stone: NextStone | null;
};

export type ReasonDocument = {
  code: "wins_now" | "wins_this_turn" | "wins_later" | "only_action" | "holds_out" | "stops_now" | "stops_next" | "only_hope" | "avoids_setback" | "free_flight" | "keeps_card" | "draws_card" | "sets_back" | "nearer" | "spares_own" | "may_spare_own" | "picks_up" | "storm_gains";
  params: ReasonParams;
};

export type ReasonParams = {
  seat?: number;
  wind?: Wind;
};

export type RefusalDocument = {
  code: string;
  params: Record<string, any>;
  message: string;
};

export type Rematch = {
  version: number;
  step: number;
  id: string;
};

export type Replay = {
  players: number;
  board: BoardDocument;
  round_limit: number;
  cards: Array<CardsDocument>;
  names: Array<string | null>;
  levels: Array<string | null>;
  looks: Array<number>;
  hide_numbers: Array<boolean>;
  actions: Array<string>;
  comments: Record<string, string>;
  winner: number | null;
  ending: "gold" | "round_limit" | "resigned" | "abandoned" | null;
  assisted: boolean;
  memory_aid: boolean;
  open_holders: Array<number>;
  stood_in: Array<number>;
  resignations: Array<ResignationDocument>;
  start: PositionDocument;
  events: Array<GameEvent>;
};

export type ResignationDocument = {
  seat: number;
  after: number;
};

export type Restored = {
  players: number;
  changed_players: number;
  puzzles: number;
  results: number;
  boards: number;
  tables: number;
  continued: number;
  skipped: number;
  progress: Record<string, any>;
};

export type ReviewSliceDocument = {
  decisions: Array<DecisionDocument>;
  highlights: Highlights;
  costliest: Array<number>;
  seats: Array<SeatMoments>;
  next: number | null;
  last_chances: Array<number> | null;
};

export type SeatCode = {
  code: string;
};

export type SeatDocument = {
  seat: number;
  field: string | null;
  flights: number | null;
  under: StoneDocument | null;
  holder: Array<StoneDocument>;
  storms: number;
  lightning: number;
};

export type SeatFigures = {
  share: number;
  interval: [number, number];
};

export type SeatMoments = {
  costliest: Array<number>;
  turning_point: number | null;
  best_move: number | null;
};

export type SeatRequest = {
  request: number;
  seat: number;
  is_yours: boolean;
  obstacle: RefusalDocument | null;
};

export type SeatSettings = {
  storms: number;
  lightning: number;
  hints: boolean;
  open_holder: boolean;
};

export type Seated = {
  version: number;
  step: number;
  table: string;
  seat: number | null;
  token: string;
};

export type ShiftedSeat = {
  storms: number;
  lightning: number;
  seat: number;
};

export type ShippedBoards = {
  boards: Array<NamedBoard>;
};

export type ShownPlayer = {
  name: string | null;
  dragon: number;
};

export type Sitter = {
  seat: number;
  name: string | null;
  look: number;
};

export type Stepped = {
  partner: string;
  refuses: string;
  is_first: boolean;
  has_news: boolean;
  has_more: boolean;
  away: Record<string, boolean>;
};

export type StoneDocument = {
  id: number;
  wind: Wind | null;
  origin: number;
};

export type Study = {
  phase: "setup" | "play" | "over";
  round: number;
  to_act: number | null;
  mover: number | null;
  moves_left: number;
  stormed: boolean;
  front: Wind | null;
  question: Question | null;
  players: number;
  board: BoardDocument;
  round_limit: number;
  cards: Array<CardsDocument>;
  winner: number | null;
  is_over: boolean;
  viewer: number | null;
  acting: number | null;
  legal_actions: Array<string>;
  choices: Array<Choice>;
  refusals: Partial<Record<"pass" | "storm", RefusalDocument>>;
  seats: Array<SeatDocument>;
  events: Array<GameEvent>;
};

export type Subscribed = {
  is_on: boolean;
};

export type SubscriptionSent = {
  endpoint: string;
  p256dh: string;
  auth: string;
  language: "en" | "nl" | "de";
  page: string;
};

export type Suggestion = {
  action: string;
};

export type TableDocument = {
  phase: "setup" | "play" | "over";
  round: number;
  to_act: number | null;
  mover: number | null;
  moves_left: number;
  stormed: boolean;
  front: Wind | null;
  question: Question | null;
  players: number;
  board: BoardDocument;
  round_limit: number;
  cards: Array<CardsDocument>;
  winner: number | null;
  is_over: boolean;
  viewer: number | null;
  acting: number | null;
  legal_actions: Array<string>;
  choices: Array<Choice>;
  refusals: Partial<Record<"pass" | "storm", RefusalDocument>>;
  id: string;
  version: number;
  step: number;
  seats: Array<TableSeat>;
  holds: Array<number>;
  sat_elsewhere: boolean;
  is_host: boolean;
  options: Options;
  pace: "live" | "slow";
  days: number | null;
  deadline: string | null;
  assisted: boolean;
  ending: "gold" | "round_limit" | "resigned" | "abandoned" | null;
  resigning_ends: boolean;
  can_undo: "action" | "turn" | null;
  undo_seat: number | null;
  timer: Timer | null;
  waiting_for_engine: boolean;
  seat_requests: Array<SeatRequest>;
  rematches: number;
  next_table: string | null;
  rematch_shift: Array<ShiftedSeat>;
  events: Array<GameEvent | Notice>;
  last_event: number;
  seen: number;
};

export type TableList = {
  tables: Array<ListedTable | DamagedTable>;
  more: boolean;
};

export type TableSeat = {
  seat: number;
  field: string | null;
  flights: number | null;
  under: StoneDocument | null;
  holder: Array<StoneDocument>;
  storms: number;
  lightning: number;
  name: string | null;
  look: number;
  kind: "human" | "open" | "bot";
  level: string | null;
  stand_in: string | null;
  resigned: boolean;
  ready: boolean;
  connected: boolean;
  wins: number;
  settings: SeatSettings;
  hints: boolean;
  open_holder: boolean;
  standing?: "ask" | "never" | "gains" | "hurts" | "stop" | "stop_late";
  at_stake?: boolean;
  help_costs?: boolean;
  start?: string | null;
  draft?: string | null;
  then?: Array<string>;
  draft_revision?: number;
  bot_wait?: number;
  hide_numbers: boolean;
  player?: string;
  former: FormerDocument | null;
};

export type TallyDocument = {
  winners: Array<number>;
  rounds: Array<number>;
  landings: Record<string, number>;
};

export type TextFile = {
  name: string;
  text: Blob;
};

export type ThemeCount = {
  solved: number;
  total: number;
  theme: "stones" | "blocks" | "forcing" | "storm" | "lightning";
};

export type Timer = {
  seat: number;
  seconds_left: number;
  seconds: number;
  paused: boolean;
};

export type Trial = {
  games: number;
  undecided: number;
  seats: Array<SeatFigures>;
  fair_share: number;
  favoured: Array<number>;
  hindered: Array<number>;
  mean_rounds: number;
  usual_rounds: [number, number];
  level: string;
  tally: TallyDocument;
};

export type TrickDocument = {
  step: PlannedDocument;
  idea: IdeaDocument | null;
};

export type TurnDocument = {
  phase: "setup" | "play" | "over";
  round: number;
  to_act: number | null;
  mover: number | null;
  moves_left: number;
  stormed: boolean;
  front: Wind | null;
  question: Question | null;
};

export type Unnotified = {
  seats: Array<number>;
  url: string;
  can_notify: boolean;
};

export type Whereabouts = {
  on: "device" | "server" | "both";
};

export type Wind = "N" | "E" | "SE" | "S" | "SW" | "W";
