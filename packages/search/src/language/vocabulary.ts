// English for software and for the commonest subjects of APIs. On each line, the words before the colon are what APIs
// say, and stand for one another. Those after it are what people say, and lead to the first only. A hyphen joins the
// words of a phrase.

const VERBS = `
create add new insert: make start open register generate set-up spin-up put-together draft compose establish raise file another
delete remove: erase destroy drop discard trash wipe purge rid scrap nuke kill dump ditch clear take-down tear-down take-off take-away throw-away throw-out clean-up
update edit modify change set patch: alter adjust amend revise fix correct tweak rename reword rewrite switch replace bump raise lower increase decrease extend
get retrieve fetch read describe information: show view see display look pull-up check load obtain open inspect
list: enumerate browse show every all
search find query lookup: look-for look-up locate hunt seek discover mention
send post: tell say notify ping write deliver announce reply respond broadcast
cancel void abort: call-off stop terminate withdraw scrap abandon end kill back-out
stop end terminate: halt finish kill shut-down hang-up quit
start begin launch: kick-off fire-up boot initiate
run execute trigger dispatch invoke: kick-off fire launch
retry rerun redeliver resend: again re-run redo
close: resolve shut finish done
complete finish finalize: done tick-off check-off wrap-up lock-in
enable activate: turn-on switch-on allow
disable deactivate: turn-off switch-off
pause suspend snooze: hold mute silence freeze
resume unpause reactivate: restart continue unfreeze
restore recover undelete unarchive: bring-back revive undo reopen
archive: retire shelve mothball
revert rollback: undo roll-back reverse
copy duplicate clone: replicate fork
move transfer: relocate hand-over hand-off give
import migrate: bring-over bring-in
upload: attach put-up
download export: save grab dump
sync synchronize refresh: reload catch-up
merge: combine join land squash
attach link connect associate: hook-up tie
detach unlink disconnect: unhook remove
invite: add bring onboard
kick remove: boot eject expel throw-out
join: enter
leave: exit quit
block ban: blacklist bar
unblock unban: lift
subscribe watch follow: sign-up track keep-eye
unsubscribe unwatch unfollow: opt-out
approve accept confirm: okay sign-off agree greenlight
reject decline deny dismiss: refuse turn-down
verify validate check test: confirm ensure make-sure valid
assign assignee: give allocate delegate
grant authorize permission: allow let permit give-access
revoke: invalidate take-away withdraw cut-off
lock: freeze
pin: stick sticky
star favorite bookmark: like save fav
publish release: ship go-live
share: public
schedule: later plan tomorrow book
book reserve reservation: appointment
login authenticate signin: log-in sign-in
logout signout: log-out sign-out
register signup: sign-up enroll
compare diff: difference versus between
convert transform render: turn-into
calculate compute: work-out figure-out estimate
count total: how-many tally
sort order: rank arrange
summarize summary: recap digest overview tldr gist
analyze analysis: examine assess evaluate insight
recommend suggest: advice advise idea tip
preview: dry-run simulate
reset: clear start-over
pay charge: bill collect settle
buy purchase order: shop checkout
refund: money-back pay-back give-back reimburse repay
write save store: persist
`;

const NOUNS = `
user member account person: people someone somebody everyone anyone who colleague coworker teammate employee staff folks
current authenticated self me: my mine myself
profile: bio
admin administrator owner: superuser manager boss
organization company: business firm
team group: squad crew department
workspace team tenant: company
customer client: buyer shopper payer subscriber
collaborator contributor member: teammate
permission role access scope: right privilege allowed
token key credential secret: password
setting configuration preference option: setup
status state: progress health
message: text chat note said
conversation channel chat: room dm
comment note: reply remark feedback respond
reply thread: response answer
reaction emoji: react thumbs-up emoticon smiley
notification alert: inbox unread
reminder: remind nudge
email mail: e-mail inbox
phone: mobile cell telephone sms
event activity: happen happening
history log audit: past earlier previous timeline
meeting event call: appointment
calendar: cal agenda diary
issue ticket: bug problem defect complaint
task todo job: chore to-do
label tag: category categorize
topic subject: theme
milestone: sprint
deadline due: expire
project: board
repository: project codebase
pull: pr prs mr merge-request
commit revision: changeset sha
release version: build
workflow pipeline action: ci automation
webhook hook: callback
deployment deploy: rollout
environment: staging production
variable parameter: setting
file document attachment: doc pdf spreadsheet
content: text body readme
folder directory: tree
archive zip: tarball
image photo picture: screenshot snapshot logo
avatar photo: icon profile-picture profile-pic
video: clip footage
audio sound: voice recording
song track music: tune
article post story: blog
news: headline
review rating: opinion feedback
url link: address website
website site web webpage: page online internet
location place address: where nearby
route direction: navigate commute
trip travel: vacation holiday journey
weather forecast: rain temperature
job career: hiring vacancy employment
product item: goods merchandise sku
price cost: how-much fee rate
plan: tier
payment charge: pay paid transaction purchase
invoice bill: receipt statement
subscription: sub recurring membership renew monthly yearly
coupon discount promotion: promo voucher deal percent-off
balance: funds money owe
quote: estimate proposal
tax: vat gst
currency: forex fx
shipping shipment delivery: postage parcel
inventory stock: supply
stock share equity: ticker
cryptocurrency crypto: bitcoin coin
cart basket: bag
card: visa mastercard
report statistic metric analytics: figures usage
error failure: crash broken fail
limit quota: cap allowance
time duration: hour minute how-long
date: when day
latest recent: newest last
upcoming: next future soon
popular trending: hot
top best: highest
similar related: alike
pending: waiting outstanding
private: hidden secret
dependency: depend prerequisite
template: boilerplate
device: hardware gadget
server instance host: machine vm box
database: datastore
application: program integration bot
package: library module
name title: called
description: about
authentication auth: authn
information detail:
documentation doc:
identifier id:
reference ref:
certificate: ssl tls
mfa 2fa: two-factor otp
language locale:
maximum max:
minimum min:
timezone: time-zone
`;

export const SYNONYMS = VERBS + NOUNS;

/** Short forms that mean one thing only. They are spelled out in tools and requests alike. */
export const ABBREVIATIONS = `acct:account addr:address amt:amount app:application cert:certificate config:configuration
db:database dep:dependency dir:directory env:environment img:image info:information k8s:kubernetes lang:language msg:message
notif:notification num:number org:organization param:parameter passwd:password perm:permission pic:picture pkg:package
pwd:password qty:quantity repo:repository req:request spec:specification stat:statistic txn:transaction tz:timezone var:variable`;

/** The opening words that say which kind of operation is meant. Some allow two kinds. */
export const ACTION_WORDS = {
  read: `get retrieve fetch read show view see display look check download list find search browse count return pull-up
    describe tell-me give-me who what which when where how why is are does did has was any`,
  create: `create add new make start open register insert generate set-up spin-up send post upload invite submit write
    schedule attach`,
  update: `update patch edit modify change set alter adjust amend revise fix correct tweak rename replace switch mark move close
    reopen enable disable turn make archive`,
  delete: `delete remove erase destroy drop discard trash wipe purge get-rid clear cancel revoke stop kick detach
    take-down tear-down`,
};

/** Verbs that say no more than a tool's action does. */
export const PLAIN_VERBS = `get list retrieve fetch describe return information detail create add insert update edit modify
patch set delete remove`;

/** Words that say nothing of which tool is meant. */
export const STOP_WORDS = `a about after again also am an and any anything are as at be because been before being both but by
can could d did do does doing don each either else even ever for from had has have having he hello her here hey hi him his
how i if in into is it its just kindly ll m may maybe might more most much must need no nor not now of off on once only onto or
other our ours out over please re really s shall she should since so some something still such t than thank thanks that the their
them then there these they thing this those though through to too under until up us ve very via want was we were what whether
which while whose why will with within without would yet you your`;

/** Words so common in requests that they are a weak sign of a tool, however few tools have them. */
export const VAGUE_WORDS = `able all appreciate ask assist assistance available back based best better come comprehensive current
currently data detail different easy every exactly example explain few find first give go good great help include including information
interested keep kind know last let like little look lot make many me mine my new next old one own particular people possible
provide put regarding related relevant right same say see several show specific specifically sure take tell think time today try
two type use various way well when where who work across actually additional already always around between big certain
during easily effective entire especially etc everything far further general high however important instead interesting long low
main necessary never often overall possibly potential prefer quick quite rather regard simple simply small specify
suitable thus together truly upon usually whole wonder`;
